// The offline page carries this, and every language. It chooses among them as the server would.

const chosen = document.cookie.match(/(?:^| )django_language=(\w+)/)?.[1] ?? "";
const words = [chosen, ...navigator.languages, document.documentElement.lang]
  .map((language) => document.getElementById(language.split("-")[0]))
  .find(Boolean);

if (words instanceof HTMLTemplateElement) {
  document.documentElement.lang = words.id;
  document.title = words.title;
  words.replaceWith(words.content);
}

// It stands at the address that was asked for. A link would lose its fragment.
const retry = () => location.reload();
document.getElementById("retry")?.addEventListener("click", retry);
addEventListener("online", retry);
