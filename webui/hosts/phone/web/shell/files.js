/**
 * Hands the player a file. On an iPhone's home screen a download saves nothing, so there it goes to the share sheet.
 * @param {File} file
 * @returns {Promise<boolean>} False if the player cancelled. It rejects if the last tap was too long ago.
 */
export async function saveFile(file) {
  if (Reflect.get(navigator, "standalone") && navigator.canShare?.({ files: [file] })) {
    return navigator.share({ files: [file] }).then(
      () => true,
      (error) => (error.name === "AbortError" ? false : Promise.reject(error)),
    );
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}
