// Which names of a reading are new to a class. It has no DOM.

/**
 * The second "Ann" of a list is new if the class has fewer than two, and "Ann (2)" is the pupil of that label.
 * @param {string[]} names
 * @param {{name: string, label: string}[]} listed
 * @returns {{name: string, label: string}[]} With the labels that the server will give them.
 */
export function additions(names, listed) {
  const unmatched = [...listed];
  const labels = new Set(listed.map(({ label }) => label));
  return names.flatMap((name) => {
    const index = unmatched.findIndex((pupil) => pupil.name === name || pupil.label === name);
    if (index >= 0) {
      unmatched.splice(index, 1);
      return [];
    }
    let label = name;
    for (let number = 2; labels.has(label); number++) label = `${name} (${number})`;
    labels.add(label);
    return { name, label };
  });
}
