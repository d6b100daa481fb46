// The server's requests. Their types are generated from its schema.

import createClient from "openapi-fetch";
import type { Readable } from "openapi-typescript-helpers";
import type { components, paths } from "../generated/api";
import { t } from "./language";

export type Schema = Readable<components["schemas"]>;
export type Game = Schema["Game"];
export type Step = Schema["Step"];
export type Row = Schema["Row"];
export type Page = Schema["Page"];
export type Logged = Schema["Logged"];

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const isOutdated = (error: unknown) => error instanceof Refusal && error.status === 409;

async function checked(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => {
    throw new Refusal(t("scoresheet does not answer. Is it still running, and on this network?"), 0);
  });
  if (response.ok) return response;
  if (response.status === 401) {
    throw new Refusal(t("This address has expired. Open the event again, or scan the new QR code."), 401);
  }
  const { detail } = await response.json().catch(() => ({}));
  throw new Refusal(typeof detail === "string" ? detail : t("That could not be done."), response.status);
}

export const api = createClient<paths>({ baseUrl: location.pathname.replace(/\/$/, ""), fetch: checked });

/** The answer to a request. A refusal is thrown. */
export const data = async <T>(call: Promise<{ data?: T }>) => (await call).data as T;

/** A request's options for a file as its body. */
export const withFile = (file: Blob | null) => ({
  body: (file ?? "") as never,
  bodySerializer: () => file,
  headers: { "Content-Type": "application/octet-stream" },
});

export const pictureOf = (page: Page, part: string) => `api/pages/${page.id}/${part}?v=${page.version}`;
export const svgAddress = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
