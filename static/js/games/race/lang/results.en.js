export default {
  "column.characters": "Characters",
  "race.speed_wpm": "{speed} words a minute.",
  "race.speed_cpm": "{speed} characters a minute.",
  "race.chart": "Speed so far ({unit})",
  "race.slip": "slip",
  "race.missed": "Missed words",
  "race.slowest": "Slowest words",
  "race.practise": "Practise these words",
  "unranked.too_fast": "It was faster than people type.",
  "unranked.ghost": "A ghost’s text is known in advance.",
  "unranked.unfinished": "The run was not finished.",
  "unranked.inaccurate": "Fewer than 90% of the words were right.",
};
