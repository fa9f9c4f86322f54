// Unpacks and compiles the engine that the page holds. All workers share the one module.

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const newer = Uint8Array as { fromBase64?: typeof fromBase64 };
  if (newer.fromBase64) return newer.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

async function compile(): Promise<WebAssembly.Module> {
  const packed = fromBase64(document.getElementById("engine")?.textContent ?? "");
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export const engineModule = compile();

export const workerUrl = URL.createObjectURL(
  new Blob([WORKER_SOURCE], { type: "text/javascript" }),
);
