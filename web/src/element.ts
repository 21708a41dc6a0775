// What contact-lab.js does to the page that loads it.

import { ContactLab } from "./element/contact-lab";
import { followProseLinks } from "./element/prose";

// A page may load the script more than once.
if (!customElements.get("contact-lab")) {
  customElements.define("contact-lab", ContactLab);
  followProseLinks("contact-lab");
}
