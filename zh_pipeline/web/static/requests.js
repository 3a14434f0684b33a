// Calls to the API.

export class Refusal extends Error {}

/** Take what a form holds now, so that a download is of the result on show. */
export function snapshot(form, sides) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const body = new FormData();
  for (const side of sides.filter((side) => !side.isEmpty)) {
    // The byte order mark spares the server from guessing the encoding of typed text.
    body.append(side.name, side.file ?? new File(["\ufeff", side.box.value], "text.txt"));
  }
  return { query, body, name: sides[0].file?.name };
}

export async function call(task, { query, body }, format, signal) {
  const url = `api/${task}/upload?${new URLSearchParams([...query, ["format", format]])}`;
  const response = await fetch(url, { method: "POST", body, signal });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Refusal(isJson ? (await response.json()).detail : await response.text());
}

export const warningsOf = (response) => JSON.parse(response.headers.get("X-Warnings") ?? "[]");

/** Save the result in one of the command's formats, and return its warnings. */
export async function download(task, request, format) {
  const response = await call(task, request, format);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = request.name ? `${request.name.replace(/\.[^.]*$/, "")}.${name}` : name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return warningsOf(response);
}

let specification;

/** List the formats of the task's command, as the API declares them. */
export async function formatsOf(task) {
  specification ??= await (await fetch("openapi.json")).json();
  const { parameters } = specification.paths[`/api/${task}`].post;
  const formats = parameters.find(({ name }) => name === "format").schema.enum;
  return formats.filter((format) => format !== "json" && format !== "view");
}
