export { type AddLinkOptions, addLink, type Link, links, type NewLink, revokeLink } from "./links.js";
