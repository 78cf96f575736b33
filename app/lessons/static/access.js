// Loads the page again when it may show what the server would no longer give: a test has begun,
// this browser has joined a lesson in another tab, or a teacher has hidden something.

const POLL_MS = 5000;
const BACKGROUND_POLL_MS = 60000;

const { address, article, book, rights, hiding } = document.getElementById("wt-access").dataset;
const question = `${address}?${new URLSearchParams({ article, book })}`;
let askedAt = performance.now();
let leaving = false;

async function check() {
  askedAt = performance.now();
  let now;
  try {
    const response = await fetch(question, { signal: AbortSignal.timeout(POLL_MS) });
    now = await response.json();
  } catch {
    return; // The next poll tries again.
  }
  // What becomes of a pupil's page at the end of a lesson is for following.js to say.
  if (rights === "lesson" && !["lesson", "hidden"].includes(now.rights)) return;
  // A link to a hidden article can wait until the pupil has stopped writing.
  const isWriting = document.activeElement?.matches("textarea");
  if (!leaving && (now.rights !== rights || (now.hiding !== hiding && !isWriting))) {
    leaving = true;
    document.body.style.visibility = "hidden";
    location.reload();
  }
}

setInterval(() => {
  if (!document.hidden || performance.now() - askedAt > BACKGROUND_POLL_MS) check();
}, POLL_MS);
document.addEventListener("visibilitychange", () => document.hidden || check());
addEventListener("pageshow", (event) => event.persisted && check());
