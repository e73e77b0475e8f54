/** What the demo's recording was made for. Its docs are those inside the fastify package. */
export const DEMO_COURSE = {
  request: "I want to learn Fastify so I can build a small JSON API in TypeScript",
  lessons: 6,
  /** The version of fastify comes with its docs. */
  packages: { "@fastify/type-provider-typebox": "6.3.0", "fastify-plugin": "6.0.1", typebox: "1.4.7" },
};
