import { expect, test } from "vitest";
import { bodyOf } from "./reply";

function failure(status: number, error: unknown) {
  return Promise.resolve({ error, response: new Response(null, { status }) });
}

test("a problem's detail becomes the message", async () => {
  await expect(bodyOf(failure(404, { detail: "No such job." }))).rejects.toMatchObject({
    message: "No such job.",
    status: 404,
  });
});

test("a proxy's error page is not shown", async () => {
  await expect(bodyOf(failure(502, "<h1>Bad Gateway</h1>"))).rejects.toThrow("The server answered with status 502.");
});

test("a network failure says that no answer came", async () => {
  await expect(bodyOf(Promise.reject(new TypeError("Failed to fetch")))).rejects.toThrow("did not answer");
});
