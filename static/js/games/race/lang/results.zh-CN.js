export default {
  "column.characters": "字符数",
  "race.speed_wpm": "每分钟 {speed} 词。",
  "race.speed_cpm": "每分钟 {speed} 字。",
  "race.chart": "平均速度的变化（{unit}）",
  "race.slip": "失误",
  "race.missed": "打错的字词",
  "race.slowest": "最慢的字词",
  "race.practise": "练习这些字词",
  "unranked.too_fast": "速度超出了人手的极限。",
  "unranked.ghost": "影子赛的文章是事先已知的。",
  "unranked.unfinished": "没有比完。",
  "unranked.inaccurate": "打对的字词不足 90%。",
};
