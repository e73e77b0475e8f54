import type { Runtime } from "../runtime.ts";
import { providers, TERRAFORM } from "../terraform/provider-libraries.ts";
import { BY_COMMANDS, CHECKS_GUIDE, probeOf, SCRIPT_EXAMPLE } from "./by-commands.ts";

const WITH_GIT = [
  "Git has a user, and its first branch is main. In a script its editor accepts what it is given. The learner's is a real one.",
  'A repository that a script makes at "$REMOTES/team/network.git" is served as https://git.example.com/team/network.git.',
  "$REMOTES is not set on the learner's own machine. So an example, which they may run, makes its repository in the current folder with `git init -b main`.",
].join("\n");

const WITH_TERRAFORM = [
  "Gaps may stand in *.tf files too. Where the learner writes Terraform tests, put their *.tftest.hcl in files, with gaps. Your checks then run `terraform test` on the sound module, where it must pass, and on copies that each have one fault, where it must fail.",
  '`check "the plan is clean" terraform plan -detailed-exitcode` proves a `terraform state mv`. Check too that a resource keeps its id, that a destroyed object is gone and not only forgotten, and that a saved plan was the one applied.',
  "Make state with `terraform apply -auto-approve`. Each terraform command takes a third of a second, so use ten to fifteen in all.",
  'There is no registry. With Git, a module\'s source is written as at work: "git::https://git.example.com/team/network.git?ref=v1.0.0". In a lesson on pinning, the learner writes that whole source, and then bumps it.',
  "Use `terraform_data` or those of the course's providers that need no account. Never plan or apply with a cloud provider, and use no remote backend or emulator.",
].join("\n");

export const command: Runtime = {
  ...BY_COMMANDS,
  name: "command",
  label: "Shell commands",
  purpose:
    'Any program on conda-forge, such as git, jq, nginx, ruby or kubernetes-helm, named in "tools". The learner works by hand in a real shell, or writes files, and shell checks test the result. Choose it for a tool or language that has no runtime of its own, and for a Terraform lesson on state, the workflow, writing tests or releasing a module by git tag. It takes no packages but Terraform providers that need no account.',
  signs: { words: /\b(git|bash|shell|sed|awk)\b/i },
  usualTools: [
    { ...TERRAFORM, guide: WITH_TERRAFORM },
    { name: "git", label: "Git", guide: WITH_GIT },
  ],
  libraries: providers,
  learnersTests: /\.tftest\.hcl$/,
  guide: [...CHECKS_GUIDE, SCRIPT_EXAMPLE].join("\n"),
  probe: probeOf("2", "echo 2"),
};
