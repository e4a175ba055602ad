// Keeps the screen on. Each function returns what lets it sleep again.

/** The browser drops the lock whenever the tab is hidden, and refuses it on a low battery. */
function holdLock(onRefused: () => void): () => void {
  const lock = navigator.wakeLock.request("screen").catch(() => {
    onRefused();
  });
  return () => void lock.then((held) => held?.release());
}

/**
 * Plain HTTP has no wake lock, but browsers stay awake for a video that plays in view. They except muted and
 * looping files, which are mostly ornaments, so this one is a live stream.
 */
function playBlackVideo(): () => void {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const context = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const video = Object.assign(document.createElement("video"), {
    className: "keeps-awake",
    muted: true,
    playsInline: true,
    disableRemotePlayback: true,
    ariaHidden: "true",
    srcObject: stream,
  });
  const keepPlaying = (): void => {
    context?.fillRect(0, 0, canvas.width, canvas.height);
    if (video.paused) video.play().catch(() => undefined);
  };

  // WebKit also wants sound, however silent, and allows that only at a tap.
  let silence: AudioContext | undefined;
  const addSilence = (): void => {
    silence = new AudioContext();
    for (const track of silence.createMediaStreamDestination().stream.getTracks()) stream.addTrack(track);
    video.muted = false;
    keepPlaying();
  };
  if ("webkitPresentationMode" in video) addEventListener("click", addSilence, { once: true });

  document.body.append(video);
  keepPlaying();
  const timer = setInterval(keepPlaying, 1000);
  return () => {
    clearInterval(timer);
    removeEventListener("click", addSilence);
    void silence?.close();
    for (const track of stream.getTracks()) track.stop();
    video.remove();
  };
}

export function keepAwake(onRefused: () => void): () => void {
  return "wakeLock" in navigator ? holdLock(onRefused) : playBlackVideo();
}
