// Keeps each game across reloads: first for this tab, then for tabs opened later.

const key = (name) => `plyworks.1.${name}`; // the 1 is the version of what is stored

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)) ?? localStorage.getItem(key(name)));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  const text = JSON.stringify(value);
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key(name), text);
  } catch (error) {
    console.warn("The game will not survive a reload", error);
  }
}
