/** Hands the browser a file to save. */
export function saveFile(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(contents);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveJson(name: string, json: string): void {
  saveFile(`${fileStem(name)}.json`, new Blob([json], { type: "application/json" }));
}

export function fileStem(label: string): string {
  return (
    label
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .toLowerCase()
      .slice(0, 60) ?? "earthshine"
  );
}

/** The clipboard needs HTTPS or loopback, and permission. Without them the text is shown, to copy by hand. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt("Copy this:", text);
    return false;
  }
}

/** Unlike Blob.text, readAsText follows a byte-order mark. */
export function readBlob(blob: Blob, how: "readAsText" | "readAsDataURL"): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[how](blob);
  });
}
