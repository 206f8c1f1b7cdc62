import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const web = new URL("..", import.meta.url);

// This file gives Node none of a browser's globals, so a module that touched the page or the network would throw.
test("importing a module does nothing, unless a page names it as its script", async (t) => {
  const pages = readdirSync(web).filter((name) => name.endsWith(".html"));
  const html = pages.map((name) => readFileSync(new URL(name, web), "utf8")).join();
  const files = readdirSync(new URL("js", web), { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  const modules = files.filter((path) => path.endsWith(".js") && !html.includes(`}}/${path}"`));
  const fetched = t.mock.method(globalThis, "fetch");
  for (const path of modules) await import(new URL(`js/${path}`, web));
  assert.deepEqual([modules.length > 50, fetched.mock.callCount()], [true, 0]);
});
