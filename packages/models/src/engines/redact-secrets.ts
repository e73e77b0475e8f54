const REDACTED = "[redacted]";
const SECRET_NAME = /(^|_)(KEY|KEY_ID|TOKEN|TOKEN_BEDROCK|SECRET|PASSWORD)$/i;
/** What people set when a local server wants no key. Hiding these would garble advice such as `ollama pull`. */
const PLACEHOLDER = /^(ollama|vllm|none|null|empty|dummy|local|test|true|false|\d{1,5}|.{0,3})$/i;

/** Secrets known by their place or their look, for those that came from a file or a provider and not from `env`. */
const SECRET_SHAPES: [RegExp, string][] = [
  [/(:\/\/)[^\s/?#"]+@/g, `$1${REDACTED}@`],
  [/([?&][\w-]{0,40}(?:key|token|secret|password|signature|credential)=)[^\s&"'#]+/gi, `$1${REDACTED}`],
  [/\b((?:x-amz-security-token|x-goog-api-key|x-api-key)"?\s?[:=]\s?"?)[^\s"',]+/gi, `$1${REDACTED}`],
  [/\b(Bearer |Basic )(?=[a-z]*[A-Z\d][a-z]*[A-Z\d._-]|[a-z]+[._-])[\w.~+/=-]{16,}/g, `$1${REDACTED}`],
  [/\b(?:AIza[\w-]{30,}|(?:AKIA|ASIA)[A-Z\d]{16}|(?:sk-|ABSK|bedrock-api-key-)[\w*+/=-]{16,})/g, REDACTED],
];

/** Hides the keys in `env`, and anything else that looks like one, in text bound for a log, an event or a person. */
export function redactSecrets(text: string, env: NodeJS.ProcessEnv): string {
  const withoutKnown = hide(text, secretsIn(env));
  return SECRET_SHAPES.reduce((rest, [shape, replacement]) => rest.replace(shape, replacement), withoutKnown);
}

/** Hides only the user's own keys, since a lesson may well show an example key or an `Authorization` header. */
export function redactOwnKeys(text: string, env: NodeJS.ProcessEnv): string {
  const realKeys = secretsIn(env).filter((secret) => secret.length >= 20);
  return hide(text, realKeys);
}

/** Someone else's words, fit for one line of a message. Keys go first, because clipping could leave half of one. */
export function quoteSafely(text: string, env: NodeJS.ProcessEnv): string {
  const line = redactSecrets(text, env)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return `"${line.length > 240 ? `${line.slice(0, 240)}…` : line}"`;
}

function secretsIn(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env)
    .flatMap(([name, value = ""]) => {
      if (SECRET_NAME.test(name)) return [value.trim()];
      return /_URL|_PROXY$/i.test(name) ? secretsInUrl(value) : [];
    })
    .filter((secret) => !PLACEHOLDER.test(secret))
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length);
}

function secretsInUrl(text: string): string[] {
  const url = URL.parse(text);
  if (!url) return [];
  const inQuery = [...url.searchParams].filter(([name]) => /(key|token|secret)$/i.test(name));
  return [url.password, ...inQuery.map(([, value]) => value)];
}

/** A short secret is hidden only where it stands alone, so that it does not eat parts of words. */
function hide(text: string, secrets: string[]): string {
  return secrets.reduce((rest, secret) => {
    const pattern =
      secret.length < 12 ? new RegExp(`(?<![a-zA-Z\\d])${RegExp.escape(secret)}(?![a-zA-Z\\d])`, "g") : secret;
    return rest.replaceAll(pattern, REDACTED);
  }, text);
}
