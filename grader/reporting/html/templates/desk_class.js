// The class page of `grader review`.

function act(action, fields) {
  exclusively(async () => location.assign(await post(action, fields)));
}

for (const button of document.querySelectorAll("[data-do]")) {
  const fields = { ...button.dataset, student: "", seen: JSON.parse(button.dataset.seen ?? "{}") };
  button.addEventListener("click", () => act(button.dataset.do, fields));
}
document.getElementById("share").addEventListener("submit", (event) => {
  event.preventDefault();
  act("share", Object.fromEntries(new FormData(event.target)));
});
for (const span of document.querySelectorAll(".folder")) span.textContent = document.querySelector(".sitting").dataset.folder;
document.getElementById("where-to-run")?.remove();
