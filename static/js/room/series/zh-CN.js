export default {
  "series.now": "第 {n} 场，共 {count} 场",
  "series.next": "下一场：第 {n} 场，共 {count} 场",
  "series.table": "系列赛积分（已赛 {n} 场，共 {count} 场）",
  "series.champion": "{names} 获得系列赛冠军|{names} 并列系列赛冠军",
  "series.podium": "领奖台",
  "series.points": "{count} 分",
  "series.rose": "上升 {count} 位",
  "series.fell": "下降 {count} 位",
};
