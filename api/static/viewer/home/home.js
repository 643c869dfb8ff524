// The umpire's home: the campaigns on this server, and the way to a new one.

import { action, button, byId, chips, element, fill, listing, paragraph } from "../common/dom.js";
import { linkTo, linkToCopy, umpireToken } from "../common/links.js";
import { capital, standing } from "../common/words.js";
import { NewCampaign } from "./new-campaign.js";

function show(...contents) {
  fill(byId("home"), contents);
  byId("home").hidden = false;
  scrollTo(0, 0);
}

export async function openHome(api) {
  const toList = () => openHome(api);
  const start = async () => {
    const { items } = await api.get("/scenarios");
    show(back(toList), new NewCampaign(api, items, (...started) => show(back(toList), links(api, ...started))).element);
  };
  const list = element("div");
  async function more(after) {
    const { items, next } = await api.get("/campaigns", { after });
    const rest = next && action("Show more", () => more(next).then(() => rest.remove()));
    list.append(...items.map((each) => campaign(api, each)), rest || "");
  }
  await more();
  show(
    element("div", { className: "heading" }, element("h1", {}, "Campaigns"), action("New campaign", start, "main")),
    paragraph(!list.children.length && "There are none yet. Start one from a bundled scenario, or from your own map.", "quiet"),
    list,
  );
}

const back = (onclick) => button("‹ Campaigns", onclick, "plain up");

/** Without the umpire's token, the link leads to the page that asks for one. */
function campaign(api, summary) {
  const token = umpireToken(summary.id).value;
  return element(
    "a",
    { className: "card", href: linkTo(api.link, summary.id, token ?? "") },
    element("h2", {}, summary.title),
    paragraph(capital(standing(summary))),
    element("small", {}, summary.id, !token && " · This browser does not have its umpire's link"),
  );
}

function links(api, { id, tokens, warnings }, title) {
  umpireToken(id).value = tokens.umpire;
  const link = (token) => linkTo(api.link, id, token);
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    element("h1", {}, `${title} has begun`),
    paragraph("Send each player their own link. Whoever has it plays that seat, and it is shown only this once."),
    paragraph(isLocal && "These links work only on this computer. For players elsewhere, serve Sutler at an address that they can reach.", "notice"),
    Object.entries(tokens.seats).map(([seat, token]) => linkToCopy(seat, link(token))),
    element("h3", {}, "Your own"),
    paragraph("This browser remembers it. Keep a copy, since the server does not.", "quiet"),
    linkToCopy("umpire", link(tokens.umpire)),
    listing("Things in the scenario that may be mistakes", warnings),
    chips(element("a", { className: "button main", href: link(tokens.umpire) }, "Open the desk")),
  ];
}
