// The one bundle: it is the script of the lab's own page, and contact-lab.js for any other.

import { isOwnPage, site } from "./site";

if (isOwnPage) {
  if (site.files) document.head.appendChild(document.createElement("style")).append(site.style);
  document.documentElement.dataset.started = ""; // hides the notice that scripts are forbidden
  void import("../main");
} else {
  void import("../element");
}
