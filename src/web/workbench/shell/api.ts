import {
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import type { Failure } from "../../../server/failure.js";
import { currentToken } from "./token.js";

/** The server is usually on this machine, so it can be reached while the browser believes itself offline. */
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

export class ApiError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

const UNREACHABLE: Failure = {
  code: "UNREACHABLE",
  message: "The server does not answer.",
  nextStep: "See that corrigenda serve is still running. What you have typed is kept.",
};

export type Params = Record<string, string | number | boolean | undefined>;

export function withParams(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== false && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.size > 0 ? `${path}?${query}` : path;
}

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { Authorization: `Bearer ${encodeURIComponent(currentToken())}` };
  const response = await fetch(`/api${path}`, { ...init, headers }).catch(() => undefined);
  if (response?.ok) return response;
  const body: { error?: Failure } | undefined = await response?.json().catch(() => undefined);
  throw new ApiError(body?.error ?? UNREACHABLE);
}

export async function get<Result>(path: string): Promise<Result> {
  return (await request(path)).json();
}

export async function send<Result>(path: string, body?: object, init?: RequestInit): Promise<Result> {
  const sent = body instanceof FormData ? body : JSON.stringify(body);
  return (await request(path, { method: "POST", body: sent, ...init })).json();
}

export const remove = (path: string): Promise<unknown> => send(path, undefined, { method: "DELETE" });

/** Saves the reply as a file, and returns what the export could not do. */
export async function download(path: string): Promise<string> {
  const response = await request(path);
  const [, name = ""] = /filename\*=UTF-8''(.*)/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return decodeURIComponent(response.headers.get("Corrigenda-Notices") ?? "");
}

export function useApi<Result>(path: string, freshness?: Partial<UseQueryOptions<Result>>): UseQueryResult<Result> {
  return useQuery({ queryKey: [path], queryFn: () => get<Result>(path), ...freshness });
}

/** Reads again whatever is on show and has a path with one of these beginnings. */
export function refresh(...prefixes: string[]): Promise<void> {
  return queries.invalidateQueries({
    predicate: ({ queryKey }) => prefixes.some((prefix) => String(queryKey[0]).startsWith(prefix)),
  });
}

/** Something that changes the study. The overview, and the `stale` paths, are read again after it. */
export function useAction<Result, Input = void>(
  act: (input: Input) => Promise<Result>,
  ...stale: string[]
): UseMutationResult<Result, Error, Input> {
  return useMutation({ mutationFn: act, onSettled: () => refresh("/overview", "/session", ...stale) });
}
