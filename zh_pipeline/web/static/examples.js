// Texts written for this page. Each task's first example is shown when the task is opened.

const LIBRARY = `海港市立圖書館新館昨天正式開幕，第一天就吸引了八千多名讀者。新館位於舊火車站旁，由一座廢棄的倉庫改建而成，工程歷時三年，總經費六億元。

新館共有五層樓，藏書四十萬冊。一樓是兒童閱覽區，二樓收藏越南文、印尼文和泰文圖書，方便新住民家庭借閱。頂樓的自習室全天開放，可以看見整個港口。館方表示，屋頂的太陽能板能供應新館三成的用電。

開幕當天下著小雨，門口仍然排起長長的隊伍。住在附近的陳太太一早就帶著孫子來了。她說，以前借書要搭四十分鐘的公車，現在走路就到。

不過，也有讀者抱怨停車位太少。市政府回應，下個月起將增開往返圖書館的免費公車，並在年底前完成地下停車場。舊館則會改為社區的長青學習中心。`;

const MEETING = `好，那我們開始吧。大家都聽得到嗎？
今天主要討論新版訂票系統的上線時間。原本預定三月一日上線，但是付款功能的測試還沒有完成。
對，我補充一下。付款功能在尖峰時段會逾時，大約每一百筆交易有三筆失敗。我們需要兩個星期修正。
嗯，了解。那客服那邊呢？
客服人員的訓練已經結束了，隨時可以配合。只是使用手冊還要更新。
好。那我們決定把訂票系統的上線時間延到三月十五日，付款功能修好之後再做一次壓力測試。
沒問題。謝謝大家，散會。`;

const FERRY = {
  zh: `新的渡輪航線將在五月開始營運。從港口到小島只要二十五分鐘，比現在快了一倍。

每艘船可以載三百名乘客和四十輛腳踏車。船上使用電力，所以幾乎沒有噪音。島上的居民可以免費搭乘。遇到颱風時，所有的船班都會取消。`,
  en: `The new ferry route will begin operating in May. The trip from the port to the island takes only twenty-five minutes. That is twice as fast as today.

Each boat can carry three hundred passengers and forty bicycles. The boats run on electricity, so there is almost no noise. Residents of the island can ride for free. When a typhoon comes, all sailings will be cancelled.`,
  vi: `Tuyến phà mới sẽ bắt đầu hoạt động vào tháng Năm. Đi từ cảng đến đảo chỉ mất hai mươi lăm phút. Như vậy là nhanh gấp đôi hiện nay.

Mỗi con tàu có thể chở ba trăm hành khách và bốn mươi chiếc xe đạp. Tàu chạy bằng điện nên hầu như không có tiếng ồn. Cư dân trên đảo có thể đi miễn phí. Khi có bão, tất cả các chuyến tàu sẽ bị hủy.`,
};

export const EXAMPLES = {
  parse: {
    news: { file: "高雄市政府昨天宣布，新的渡輪航線將在五月開始營運。林淑芬在港口附近的醫院工作了二十年。" },
    talk: { file: "你明天要不要跟我們一起去看電影？我把票放在桌上了。" },
    simplified: { file: "这家公司去年在上海开了三家书店，营业额增长了12.5%。" },
  },
  summarize: { news: { file: LIBRARY, query: "" }, meeting: { file: MEETING, query: "" } },
  align: {
    english: { file: FERRY.zh, other: FERRY.en },
    vietnamese: { file: FERRY.zh, other: FERRY.vi },
    addition: {
      file: FERRY.zh,
      other: `${FERRY.en}\n\nThis notice was translated by the tourist office. Please call 555-0142 with any questions.`,
    },
  },
  phrases: {
    news: {
      file: "越南今年的咖啡出口增加了百分之十二。歐洲是越南咖啡最大的市場。由於氣候變遷，許多農民開始使用新的灌溉技術。政府計畫在明年提供低利貸款。",
      other: "Cà phê là một phần của cuộc sống hằng ngày ở Hà Nội. Xuất khẩu cà phê của Việt Nam năm nay tăng mười hai phần trăm. Do biến đổi khí hậu, nhiều nông dân đã bắt đầu sử dụng công nghệ tưới mới. Châu Âu vẫn là thị trường lớn nhất của cà phê Việt Nam.",
    },
  },
};
