import type { Server } from "../server.ts";
import { shellWord } from "../shell-word.ts";

/**
 * Runs inside the sandbox. `save` notes all that etcd holds, and `restore` brings that back under the running API server,
 * which is far quicker than deleting through it. Controllers may still be making things, so it goes on until all is still.
 */
const SNAPSHOT = String.raw`
import { readFileSync, writeFileSync } from "node:fs";
const [mode, file, url] = process.argv.slice(2);
const call = async (path, body) => {
  const reply = await fetch(url + "/v3/kv/" + path, { method: "POST", body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
};
const SELF_RENEWING = /^\/registry\/(masterleases|leases\/kube-system)\/|^\/registry\/configmaps\/[^/]+\/kube-root-ca/;
const all = async () =>
  new Map((await call("range", { key: btoa("/registry/"), range_end: btoa("/registry0") })).kvs.map(({ key, value }) => [key, value]));
if (mode === "save") writeFileSync(file, JSON.stringify([...(await all())]));
else {
  const saved = new Map(JSON.parse(readFileSync(file, "utf8")));
  for (let round = 0, still = 0; still < 2; round++) {
    if (round > 40) throw new Error("The cluster does not settle.");
    const now = await all();
    const changes = [...new Set([...now.keys(), ...saved.keys()])]
      .filter((key) => now.get(key) !== saved.get(key) && !(now.has(key) && saved.has(key) && SELF_RENEWING.test(atob(key))))
      .map((key) => (saved.has(key) ? { request_put: { key, value: saved.get(key) } } : { request_delete_range: { key } }));
    for (let at = 0; at < changes.length; at += 100) await call("txn", { success: changes.slice(at, at + 100) });
    still = changes.length === 0 ? still + 1 : 0;
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}
`;

const SIGNING_KEY = `process.stdout.write(crypto.generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "sec1", format: "pem" }))`;

const snapshot = (mode: string): string => `node "$WARM/etcd-snapshot.mjs" ${mode} "$RUN/etcd.json" "$etcd"`;
const ETCD = "etcd=http://127.0.0.1:$((2379 + PORT_SHIFT))";
const RESET = `${ETCD}\ncp "$RUN/admin.conf" "$KUBECONFIG"\n${snapshot("restore")}`;

/** The certificate and the token are made anew each time, so none expires and none is known to another program. */
const START = `${ETCD}
port=$((6443 + PORT_SHIFT)) token=$(node -p 'crypto.randomUUID()')
echo "$token,admin,admin,system:masters" >"$RUN/tokens.csv"
cat >"$RUN/admin.conf" <<END
apiVersion: v1
kind: Config
current-context: sandbox
clusters: [{name: sandbox, cluster: {server: "https://127.0.0.1:$port", certificate-authority: "$RUN/certs/apiserver.crt"}}]
users: [{name: admin, user: {token: "$token"}}]
contexts: [{name: sandbox, context: {cluster: sandbox, user: admin}}]
END
cp "$RUN/admin.conf" "$KUBECONFIG"
export GOMAXPROCS=2 ETCD_UNSUPPORTED_ARCH=arm64
serve etcd --data-dir "$DATA/etcd" --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \\
  --listen-peer-urls "http://127.0.0.1:$((2380 + PORT_SHIFT))" --heartbeat-interval 10 --election-timeout 100
serve kube-apiserver --etcd-servers "$etcd" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$port" \\
  --cert-dir "$RUN/certs" --token-auth-file "$RUN/tokens.csv" --authorization-mode RBAC --endpoint-reconciler-type none \\
  --service-account-issuer https://kubernetes.default.svc --service-account-key-file "$DATA/signing.key" \\
  --service-account-signing-key-file "$DATA/signing.key" --service-cluster-ip-range 10.96.0.0/16 --allow-privileged
await sh -c 'sleep 0.2; kubectl get --raw /readyz'
serve kube-controller-manager --kubeconfig "$RUN/admin.conf" --leader-elect=false --secure-port 0 \\
  --service-account-private-key-file "$DATA/signing.key" --kube-api-qps 200 --kube-api-burst 400
await sh -c 'sleep 0.1; kubectl get -n default serviceaccount/default configmap/kube-root-ca.crt'`;

/** The controllers are at work once a Deployment gets its pod. */
const CANARY = `${snapshot("save")}
kubectl create namespace sandbox-canary && kubectl -n sandbox-canary create deployment canary --image=canary
await sh -c 'sleep 0.1; kubectl -n sandbox-canary get pods -o name | grep -q .'
${RESET}`;

export const server: Server = {
  tools: [
    { name: "kubernetes-server", label: "Kubernetes" },
    { name: "kubernetes-client", follows: "kubernetes-server" },
    { name: "etcd" },
  ],
  needs: { memoryMb: 1024, processes: 128, diskMb: 512 },
  guide:
    "A real Kubernetes API server is running, with RBAC and its controllers, and is clean at the start of each test file and example. `kubectl` reaches it with no flag, as an admin, and a program uses $KUBECONFIG. There is no node, so no pod runs: a Deployment makes its pods and they stay Pending. There are no logs, no exec, no ready endpoints and no finished rollout. Say so plainly wherever the learner would expect one.",
  note: "No pod runs: there is an API server with its controllers, and no node.",
  environment: "export KUBECONFIG=$RUN/kubeconfig",
  // A first start makes the built-in roles and accounts, which later ones then find.
  warmUp: `printf %s ${shellWord(SNAPSHOT)} >"$WARM/etcd-snapshot.mjs"
node -e ${shellWord(SIGNING_KEY)} >"$DATA/signing.key"
${START}
${CANARY}
sleep 3`,
  start: `${START}\n${CANARY}`,
  stopSignal: "KILL",
  reset: RESET,
};
