import { MAX_PAGE_BYTES, MEGABYTE } from "../../format.ts";
import { fenced } from "../fences.ts";
import { Refusal } from "../outline.ts";

type Fields = Record<string, unknown>;

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const MAX_LEVELS = 20;
/** What is said of a value in brackets, where it is set. */
const FACTS =
  `in scheme bearerFormat format nullable default enum const minimum maximum exclusiveMinimum exclusiveMaximum
  multipleOf minLength maxLength pattern minItems maxItems uniqueItems readOnly writeOnly deprecated example`.split(
    /\s+/,
  );
const CHOICES = { allOf: "all of", oneOf: "one of", anyOf: "any of" };

const fieldsOf = (value: unknown): Fields => (value instanceof Object ? (value as Fields) : {});
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
const entriesOf = (value: unknown): [string, Fields][] =>
  Object.entries(fieldsOf(value)).map(([name, each]) => [name, fieldsOf(each)]);
const textOf = (value: unknown): string => (["string", "number"].includes(typeof value) ? String(value).trim() : "");

/** An OpenAPI 3 document as Markdown: a section for each operation and each named schema. It invents no example. */
export function describeApi(document: unknown): string {
  const { info, servers, tags, paths, webhooks, components, security } = fieldsOf(document);
  const { title, version, description } = fieldsOf(info);
  const page = new ApiPage();
  page.add(`# ${textOf(title)}`, version && `Version ${textOf(version)}.`, description);
  for (const server of listOf(servers)) page.add(`Server: \`${textOf(server.url)}\` ${textOf(server.description)}`);
  for (const [name, scheme] of entriesOf(fieldsOf(components).securitySchemes)) {
    page.add(`## Authentication: ${name}`);
    page.value(textOf(scheme.name) || name, scheme);
    for (const [flow, settings] of entriesOf(scheme.flows)) page.sample(`The ${flow} flow`, settings);
  }
  for (const tag of listOf(tags)) if (tag.description) page.add(`## ${textOf(tag.name)}`, tag.description);
  for (const [path, item] of entriesOf(paths)) page.operations(path, item, security);
  for (const [name, item] of entriesOf(webhooks)) page.operations(`${name} (webhook)`, item, undefined);
  for (const [name, schema] of entriesOf(fieldsOf(components).schemas)) {
    page.add(`## Schema: ${name}`);
    page.value(name, schema);
  }
  return page.text;
}

class ApiPage {
  text = "";

  add(...paragraphs: unknown[]): void {
    for (const paragraph of paragraphs.map(textOf)) if (paragraph) this.#write(`\n${paragraph}\n\n`);
  }

  operations(path: string, item: Fields, usualSecurity: unknown): void {
    if (item.$ref) this.add(`## ${path}`, `See ${textOf(item.$ref)}.`);
    for (const [method, operation] of entriesOf(item).filter(([name]) => METHODS.includes(name))) {
      const { summary = item.summary, description = item.description, security = usualSecurity } = operation;
      this.add(`## ${method.toUpperCase()} ${path}`, operation.deprecated && "**Deprecated.**", summary, description);
      this.add(operation.operationId && `Operation: \`${textOf(operation.operationId)}\``);
      const ways = listOf(security).map((way) =>
        Object.entries(way)
          .map(([name, scopes]) => [name, scopes].flat().join(" "))
          .join(" and "),
      );
      if (ways.length > 0) this.add(`Authentication: ${ways.map((way) => way || "none").join(" or ")}`);
      const all = [...listOf(item.parameters), ...listOf(operation.parameters)];
      const parameters = new Map(
        all.map((parameter) => [`${parameter.in} ${parameter.name} ${parameter.$ref}`, parameter]),
      );
      if (parameters.size > 0) this.add("Parameters:");
      for (const parameter of parameters.values()) this.#parameter(textOf(parameter.name), parameter);
      if (operation.requestBody) this.#message("Request body", fieldsOf(operation.requestBody));
      for (const [status, response] of entriesOf(operation.responses)) this.#message(`Response ${status}`, response);
    }
  }

  /** A list item for a schema, and one below it for each of its parts. */
  value(name: string, schema: Fields, isRequired = false, level = 0): void {
    const facts = FACTS.filter(
      (fact) => schema[fact] !== undefined && (schema[fact] !== false || fact === "default"),
    ).map((fact) => `${fact}: ${fact === "in" ? textOf(schema.in) : JSON.stringify(schema[fact])}`);
    const items = fieldsOf(schema.items);
    const type = [typeOf(schema), typeOf(items)].filter(Boolean).join(" of ");
    const said = [type, isRequired && "required", ...facts].filter(Boolean).join(", ");
    const indent = "  ".repeat(level);
    const description = textOf(schema.description).replaceAll("\n", `\n${indent}  `);
    this.#write(`${indent}- ${name && `\`${name}\` `}${said && `(${said})`}${description && `: ${description}`}\n`);
    if (level >= MAX_LEVELS) {
      this.#write(`${indent}  - and more, below the limit of ${MAX_LEVELS} levels\n`);
      return;
    }
    const required = Array.isArray(schema.required) ? schema.required : [];
    for (const [key, part] of entriesOf(schema.properties)) this.value(key, part, required.includes(key), level + 1);
    if (Object.keys(items).some((key) => key !== "type" && key !== "$ref"))
      this.value(`${name}[]`, items, false, level + 1);
    if (schema.additionalProperties instanceof Object)
      this.value("*", fieldsOf(schema.additionalProperties), false, level + 1);
    for (const [key, words] of Object.entries(CHOICES)) {
      if (schema[key]) this.#write(`${indent}  - ${words}:\n`);
      for (const choice of listOf(schema[key])) this.value("", choice, false, level + 2);
    }
  }

  sample(title: string, value: unknown): void {
    if (typeof value === "string") this.add(`${title}:`, fenced(value));
    else if (value !== undefined) this.add(`${title}:`, fenced(JSON.stringify(value, null, 2), "json"));
  }

  #parameter(name: string, { schema, content, required, ...own }: Fields): void {
    this.value(name, { ...fieldsOf(schema ?? entriesOf(content)[0]?.[1].schema), ...own }, required === true);
  }

  #message(title: string, { $ref, required, description, headers, content }: Fields): void {
    this.add(`**${title}${required ? " (required)" : ""}:** ${$ref ? `See ${textOf($ref)}.` : textOf(description)}`);
    for (const [name, header] of entriesOf(headers)) this.#parameter(name, { in: "header", ...header });
    for (const [type, { schema, example, examples }] of entriesOf(content)) {
      this.value(type, fieldsOf(schema));
      this.sample("Example", example);
      for (const [name, { summary, value }] of entriesOf(examples))
        this.sample(`Example, ${textOf(summary) || name}`, value);
    }
  }

  #write(text: string): void {
    this.text += text;
    if (this.text.length > MAX_PAGE_BYTES) {
      throw new Refusal(`its references unfold to over the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB`);
    }
  }
}

function typeOf({ $ref, type }: Fields): string {
  return textOf($ref).replace("#/components/schemas/", "") || [type].flat().map(textOf).join(" or ");
}
