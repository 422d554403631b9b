// Pieces of a recording wait in the browser's own storage until the server has them, so a closed tab loses none.
import { pause, post } from "./requests.js";

const KEPT_MS = 14 * 24 * 3600 * 1000;

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const opening = indexedDB.open("handover-recordings");
opening.onupgradeneeded = () => opening.result.createObjectStore("pieces");
const database = result(opening);
const store = async () => (await database).transaction("pieces", "readwrite").objectStore("pieces");
const allFor = (url) => IDBKeyRange.bound([url, 0], [url, Infinity]);

export const keep = async (url, piece) => result((await store()).put({ ...piece, at: Date.now() }, [url, piece.offset]));
export const forget = async (url) => result((await store()).delete(allFor(url)));
export const waiting = async (url) => result((await store()).count(allFor(url)));

// What was never sent, because the recording was finished elsewhere, does not stay for ever.
store().then((pieces) => {
  pieces.openCursor().onsuccess = ({ target: { result: cursor } }) => {
    if (cursor?.value.at < Date.now() - KEPT_MS) cursor.delete();
    cursor?.continue();
  };
});

// Ends when none is left, however long the server is away.
export async function send(url, onDelay) {
  for (let piece; (piece = await result((await store()).get(allFor(url)))); ) {
    try {
      const { received } = await post(url, { ...piece, file: new Blob([piece.file]) });
      if (received < piece.offset) throw new Error("A part of the recording is missing. What came before it is kept.");
      await result((await store()).delete([url, piece.offset]));
      onDelay(false);
    } catch (error) {
      if (!error.passing) throw error;
      onDelay(true);
      await pause(2000);
    }
  }
}
