// The class page of `grader review`.

function act(action, fields) {
  exclusively(async () => {
    const address = await post(action, fields).catch((error) => {
      if (error.status === STALE) error.message += " Reload this page first.";
      throw error;
    });
    location.assign(address);
  });
}

for (const button of document.querySelectorAll("[data-do]")) {
  const fields = { ...button.dataset, student: "", seen: JSON.parse(button.dataset.seen ?? "{}") };
  button.addEventListener("click", () => act(button.dataset.do, fields));
}
document.getElementById("share").addEventListener("submit", (event) => {
  event.preventDefault();
  act("share", Object.fromEntries(new FormData(event.target)));
});
