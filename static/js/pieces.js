// Sends a file a piece at a time. The server says how much it has, so a second try goes on from there.
import { post } from "./requests.js";

const PIECE = 8 * 2 ** 20;

export async function sendInPieces(url, file, fields, onProgress) {
  if (file.size <= PIECE) return post(url, { ...fields, size: file.size, file });
  for (let offset = 0; ; ) {
    const reply = await post(url, { ...fields, size: file.size, offset, file: file.slice(offset, offset + PIECE) });
    if (!(reply.received < file.size)) return reply;
    offset = reply.received;
    onProgress(Math.floor((100 * offset) / file.size));
  }
}
