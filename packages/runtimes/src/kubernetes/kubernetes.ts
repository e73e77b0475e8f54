import { BY_COMMANDS, CHECKS_GUIDE, probeOf, SCRIPT_EXAMPLE } from "../command/by-commands.ts";
import type { Runtime } from "../runtime.ts";
import { server } from "./server.ts";

const guide = [
  ...CHECKS_GUIDE,
  "Gaps in a manifest are marked with # comments. Check what the API server stored, with `kubectl get … -o jsonpath=…`, and a permission with `kubectl auth can-i … --as …`. Use `eventually` for what a controller makes.",
  "Deleting a namespace takes many seconds, so do not. Show no pod's name, age or address: they differ on each run.",
  SCRIPT_EXAMPLE,
].join("\n");

export const kubernetes: Runtime = {
  ...BY_COMMANDS,
  name: "kubernetes",
  label: "Kubernetes",
  purpose:
    "A real Kubernetes API server with its controllers and kubectl: manifests, labels, Deployments, configuration, RBAC, quotas and custom resources. No pod runs, so it cannot check logs, probes at work or traffic. The learner writes manifests, or works by hand on a prepared cluster. It takes no packages. Helm is the tool kubernetes-helm.",
  signs: { words: /\b(kubernetes|k8s|kubectl|ckad?)\b/i },
  server,
  guide,
  probe: probeOf("namespace/default", "kubectl get namespace default -o name"),
};
