// The engine sends bytes as Base64.
export function bytes(base64) {
  const text = atob(base64);
  const result = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) result[k] = text.charCodeAt(k);
  return result;
}
