// Lists that outlive a reload of this tab. Where storage is off or full, they last until then.

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name)) ?? [];
  } catch {
    return [];
  }
}

export function remember(name, list) {
  try {
    sessionStorage.setItem(name, JSON.stringify(list));
  } catch {
    // The list in memory still serves, and leaving with unsaved decisions still warns.
  }
}
