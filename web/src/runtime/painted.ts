/** A hidden tab or frame never paints, and must go on all the same. */
const LONGEST_WAIT_MS = 100;

/** Kept once the page has been drawn, so that a message shows before Python takes the thread. */
export function painted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}
