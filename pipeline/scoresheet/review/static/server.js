// Requests to the review server. A failure is thrown with the server's own one-line message.

export async function request(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    throw new Error("The server does not answer. Is `scoresheet review` still running?");
  }
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const message = typeof detail === "string" ? detail : `The server could not do that (${response.status}).`;
  throw Object.assign(new Error(message), { status: response.status });
}

export const get = async (path) => (await request(path)).json();

export async function post(path, body = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(path, options)).json();
}
