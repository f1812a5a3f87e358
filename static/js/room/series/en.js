export default {
  "series.now": "Match {n} of {count}",
  "series.next": "Next: match {n} of {count}",
  "series.table": "Series points after {n} of {count}",
  "series.champion": "{names} wins the series|{names} share the series",
  "series.podium": "Podium",
  "series.points": "{count} point|{count} points",
  "series.rose": "up {count}",
  "series.fell": "down {count}",
};
