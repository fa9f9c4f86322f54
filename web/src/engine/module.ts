// Unpacks and compiles the engine that the page holds. All workers share the one module.

async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export const engineModule = compile();

export const workerUrl = URL.createObjectURL(
  new Blob([WORKER_SOURCE], { type: "text/javascript" }),
);
