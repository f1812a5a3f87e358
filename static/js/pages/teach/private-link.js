/**
 * The code and key in a pasted link. Earlier releases gave teachers one of the form `?room=CODE#key=KEY`.
 * @param {string} text
 */
export function readPrivateLink(text) {
  const code = text.match(/[?&](?:room|teach)=(\w+)/)?.[1];
  // A messenger may have escaped the # and the =.
  return code ? { code, key: text.match(/(?:#|%23)key(?:=|%3D)([\w-]+)/i)?.[1] ?? "" } : undefined;
}
