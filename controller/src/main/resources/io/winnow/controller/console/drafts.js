/** Edits that are not saved, by a key of their page's. They outlive a look at another page, but neither a sign-out nor the tab. */
export const drafts = new Map();

addEventListener("beforeunload", event => drafts.size && event.preventDefault());
