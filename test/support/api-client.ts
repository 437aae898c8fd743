// Calls the API, and holds each answer to the OpenAPI document that is committed.
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";

export const document = JSON.parse(readFileSync("docs/openapi.json", "utf8"));

export const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    path,
    method: method.toUpperCase(),
  })),
);

const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, "api");

export interface Asking {
  token?: string;
  params?: Record<string, string>;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  /** A string is sent as it is. */
  body?: unknown;
}

export async function callApi(url: string, id: string, asking: Asking) {
  const { token, params, query, headers, body } = asking;
  const { method, path, responses } = operations.find(({ operationId }) => operationId === id);
  const target = new URL(url + path.replaceAll(/{(\w+)}/g, (_, name) => params[name]));
  target.search = new URLSearchParams(query).toString();
  const response = await fetch(target, {
    method,
    headers: {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  const answer = await response.json();
  const promised = responses[response.status];
  expect(promised, `${id} answered ${JSON.stringify(answer)}`).toBeDefined();
  const validate = ajv.getSchema(`api${promised.content["application/json"].schema.$ref}`);
  expect(validate(answer) ? [] : validate.errors).toEqual([]);
  if (!response.ok) expect(promised.description).toContain(answer.error.code);
  return answer;
}
