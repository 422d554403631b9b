// Asking for the microphone, and saying plainly why it cannot be had.
const CAUSES = {
  NotAllowedError: "The browser is not letting this page use the microphone. Allow it from the icon beside the address, then try again.",
  NotFoundError: "No microphone was found. Plug one in, then try again.",
  NotReadableError: "The microphone could not be opened. Another program may be using it.",
};

export function requireHttps() {
  if (!isSecureContext) throw new Error("Browsers allow recording only on an HTTPS address, and this one is not. Whoever runs Handover can set that up.");
}

export async function microphone() {
  requireHttps();
  if (!navigator.mediaDevices || !window.MediaRecorder) throw new Error("This browser cannot record sound.");
  return navigator.mediaDevices.getUserMedia({ audio: true }).catch(({ name }) => {
    throw new Error(CAUSES[name] ?? CAUSES.NotReadableError);
  });
}

export const release = (stream) => stream?.getTracks().forEach((track) => track.stop());

export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
