title: The Tidemark Ledger
articles:
  - title: Vale fraud verdict clears the way for Saltmere pension claims
    hours_ago: 1
    author: Philippa Strand
    text: |
      The conviction of Orrin Vale for fraud clears the way for 620 former Saltmere Ferries workers to claim against his assets. The jury's guilty verdict at the end of the trial means that they need not prove the fraud again in a civil court.
      Liquidator Yusuf Calloway said that he had traced 8.6 million crowns of the missing 14 million, most of it sunk in the Gannet Quay marina. Calloway expects pensioners to recover about 60 percent of what they are owed.
      The marina will be auctioned in the spring. Its 140 berths have never been more than a third full.
  - title: How Saltmere's board missed the fraud, according to the Vale trial
    hours_ago: 120
    author: Philippa Strand
    text: |
      The board of Saltmere Ferries met only five times in four years, the fraud trial of Orrin Vale heard. Former chairwoman Beatrix Oolong testified that directors were handed the pension accounts at the door and had to give them back on leaving.
      Oolong denied that the board had approved any investment in the Gannet Quay marina. She said that she first heard its name from a newspaper.
      Minutes shown to the jury recorded that one meeting spent 50 minutes on the colour of the funnels and none on the pension fund.
  - title: Brightwater Marine shares jump as Corran Sound tidal array starts up
    hours_ago: 12
    author: Anselm Reyes
    text: |
      Shares in Brightwater Marine rose 17 percent after the company switched on the Corran Sound tidal array. The twelve turbines cost 110 million crowns and were finished four months late.
      Brightwater Marine will be paid a fixed price for the array's electricity for 15 years. Chief executive Noor Halvorsen said that the next turbines would cost a third less, because the cables and the shore station are already built.
      Analysts warned that the tidal company still carries 64 million crowns of debt.
  - title: Insurers put Storm Ilka damage at 30 million crowns
    hours_ago: 4
    author: Anselm Reyes
    text: |
      Insurers expect Storm Ilka to cost about 30 million crowns, after the storm tore roofs from warehouses and cut power across Larkhaven. Skerry Mutual received 900 claims before noon.
      The worst single loss was at the Mill Creek salmon farm, where two pens broke loose in the storm. Skerry Mutual director Wilhelmina Oakes said that households should photograph the damage before they clear up.
      Shops that closed because the causeway was shut are unlikely to be covered.
  - title: Quay Street traders count the cost of the harbour tram
    hours_ago: 22
    author: Philippa Strand
    text: |
      Traders on Quay Street expect to lose a fifth of their sales while the harbour tram is built, according to a survey of 74 shops taken after Larkhaven council approved the line. The council's rates holiday is worth about 6,000 crowns a year to a typical shop.
      Chandler Moss Everard said that he had voted for the tram and would still have to let one assistant go. Property prices near the nine planned tram stops have already risen by 7 percent.
      The council has promised to keep one pavement open at all times.
  - title: Seaweed farm Kelpwright raises 12 million crowns
    hours_ago: 36
    author: Anselm Reyes
    text: |
      Kelpwright, a startup that turns farmed seaweed into packaging, raised 12 million crowns from investors led by Longshore Capital. The company will use the money to build a factory in the old Saltmere boat shed and to hire 45 people.
      Founder Thandiwe Marsh said that the company's film dissolves in seawater within six weeks. Its first customer, the Larkhaven fish market, uses 2 million plastic trays a year.
      Kelpwright has not yet made a profit, and its film costs twice as much as plastic.
  - title: Four-day week stays at Skerry Mutual after a year's test
    hours_ago: 60
    author: Philippa Strand
    text: |
      The insurer Skerry Mutual will keep its four-day working week after a year in which sick leave fell by 28 percent. The company's 310 employees kept their full pay.
      Claims were settled slightly faster than before, although customers waited longer on the telephone on Fridays. The company abolished all meetings longer than 25 minutes to make up the time.
      Applications for each vacancy have tripled since the test began.
  - title: Herring prices fall after the best catch in a decade
    hours_ago: 70
    author: Anselm Reyes
    text: |
      The price of herring at Larkhaven fish market fell by 22 percent after the fleet landed 41,000 tonnes, its best catch in a decade. Exporters have run out of cold storage and are renting refrigerated lorries by the week.
      Skipper Ragna Tull said that her crew had caught a third more fish and earned the same money. The fishermen's union wants part of this year's quota carried over to next year.
