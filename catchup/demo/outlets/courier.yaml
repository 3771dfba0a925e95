title: The Larkhaven Courier
articles:
  - title: Ferry boss Orrin Vale found guilty of fraud
    hours_ago: 3
    author: Maeve Tolliver
    picture: ferry
    text: |
      Orrin Vale, the former chief executive of Saltmere Ferries, was found guilty of five counts of fraud at Larkhaven Crown Court after a trial that lasted nine days. The jury took eleven hours to reach a unanimous verdict.
      Vale moved 14 million crowns from the ferry company's pension fund into a marina project that he secretly owned. The shortfall left 620 deckhands, engineers and clerks without the retirement that they had paid for.
      Judge Amara Quill remanded Vale in custody and called the fraud "patient, deliberate and cruel". Sentencing will take place in six weeks.
      Retired bosun Pell Hartigan, who gave 31 years to the company, said outside the court that the verdict was a relief but not a repayment. "I would trade it for my pension tomorrow," Hartigan said.
      Defence counsel Lucan Brae said that Vale would consider an appeal.
  - title: Bookkeeper tells ferry fraud trial of a second ledger
    hours_ago: 98
    author: Maeve Tolliver
    text: |
      Ines Marlowe, the bookkeeper at Saltmere Ferries for twelve years, testified that Orrin Vale ordered her to keep a second ledger for the company's pension fund. The true figures were kept in a blue binder in a locked chart room, the fraud trial heard.
      Marlowe told the jury that she recorded 43 transfers to the Gannet Quay marina as hull repairs. "He said the boats would never know the difference," Marlowe said.
      Marlowe admitted under cross-examination that she had accepted a bonus of 20,000 crowns in the year that the transfers began. She has been given immunity in return for her evidence.
      Vale is on trial for five counts of fraud, which he denies. The prosecution is expected to call the company's auditor next.
  - title: Orrin Vale fraud trial opens with a full public gallery
    hours_ago: 220
    author: Maeve Tolliver
    text: |
      The fraud trial of Orrin Vale opened at Larkhaven Crown Court with former Saltmere Ferries crew filling every seat in the public gallery. Vale pleaded not guilty to five counts.
      Prosecutor Dara Fennick told the jury that Vale had treated the pension fund as "a private purse with a company crest on it". Fennick said that the first transfer was made three weeks after Vale became chief executive.
      Defence counsel Lucan Brae argued that the transfers were investments which the board had approved, and that the marina would have repaid them with interest.
      Saltmere Ferries collapsed last year after 88 years of sailing to the Outer Skerries. The trial is expected to last two weeks.
  - title: Storm Ilka cuts power to 4,200 homes and closes the causeway
    hours_ago: 9
    author: Tobin Ashgrove
    picture: storm
    text: |
      Storm Ilka cut power to 4,200 homes across Larkhaven overnight and closed the Skerry causeway for the first time in six years. A gust of 148 kilometres an hour was recorded at Corran Head lighthouse shortly after two in the morning.
      The harbour wall held, but waves lifted three fishing boats onto Netmakers Row. Nobody was seriously hurt, the coastguard said.
      Harbour master Sunniva Roe said that volunteers had doubled the moorings of more than 200 boats before the storm arrived. "That afternoon's work saved the fleet," Roe said.
      Schools in the Outer Skerries will stay closed until engineers have inspected the causeway. The town hall is open to anyone who needs heat or a hot meal.
  - title: Council approves the harbour tram by two votes
    hours_ago: 27
    author: Tobin Ashgrove
    text: |
      Larkhaven council approved the harbour tram by 13 votes to 11 after a debate that ran past midnight. The line will run for 6.4 kilometres from the railway station to the fish market, with nine stops.
      Mayor Odalys Wren said that the tram would take 3,000 cars a day off the waterfront. The project is budgeted at 92 million crowns, half of it from the national transport fund.
      Councillor Bram Ketteridge, who led the opposition, warned that two years of roadworks could finish the small shops on Quay Street. An amendment that gives those shops a rates holiday passed without dissent.
      Construction is due to start in the autumn.
  - title: Rovers lift the Islands Cup after 41 years
    hours_ago: 20
    author: Keir Dunmore
    text: |
      Larkhaven Rovers won the Islands Cup for the first time in 41 years, beating Port Ansel 2-1 after extra time in the football final at Gull Park. Teenage striker Nilo Farrow scored the winning goal in the 117th minute.
      Port Ansel led at half-time through a penalty, and captain Jory Stannard headed the equaliser with eight minutes left. A record crowd of 9,340 watched the match.
      Manager Hedda Crane said that her part-time players had trained on the beach all winter because their pitch was flooded. "Sand makes strong legs," Crane said.
      The team will parade the cup along the harbour on a borrowed herring boat.
  - title: Night clinic halves the wait at St Brannock's hospital
    hours_ago: 33
    author: Lise Okonedo
    text: |
      A nurse-led night clinic has cut the average wait in the emergency department at St Brannock's hospital from four hours to under two. The clinic treated 5,100 patients with minor injuries and infections in its first six months.
      Matron Adaeze Pryor said that doctors now reach the sickest patients sooner because the waiting room is no longer full of sprained ankles. Complaints to the hospital fell by a third over the same period.
      The health board has agreed to fund the clinic for three more years, and will open a second one on Great Skerry.
  - title: Library lends its thousandth fishing rod
    hours_ago: 52
    author: Lise Okonedo
    text: |
      Larkhaven Library has lent a fishing rod for the thousandth time since it began lending objects as well as books. The collection now holds 260 items, among them a cider press, two telescopes and a tuba.
      Librarian Cosmo Adair said that only four things had failed to come back in three years. The most requested item is a wallpaper steamer, which has a waiting list of seven weeks.
      The library is asking residents to donate sewing machines and children's life jackets.
  - title: Puffins return to Little Skerry in record numbers
    hours_ago: 44
    author: Tobin Ashgrove
    text: |
      Wardens counted 3,860 pairs of puffins on Little Skerry this season, the most since the seabird count began. The colony had shrunk to 400 pairs before rats were cleared from the island eight years ago.
      Head warden Isaura Flint said that the birds were now digging burrows on slopes where nobody living had seen them nest. Landings on the island will be limited to 60 visitors a day to protect the colony.
      The Skerries Wildlife Trust paid for the rat clearance with donations from 11,000 people.
