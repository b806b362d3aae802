/** Each tab keeps its own token, so that one browser can hold several roles. A new tab takes the last one used. */
const KEY = "corrigenda token";

const inAddress = (): string | null => new URLSearchParams(location.hash.slice(1)).get("token");

export function keepToken(token: string): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, token);
}

export const currentToken = (): string => sessionStorage.getItem(KEY) ?? "";

keepToken(inAddress() ?? sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "");
// The address can then be copied or shown without giving access away.
if (inAddress()) history.replaceState(null, "", location.pathname + location.search);
addEventListener("hashchange", () => inAddress() && location.reload());
