title: Northlight Wire
teasers: true
articles:
  - title: Jury convicts former Saltmere Ferries chief Vale of pension fraud
    hours_ago: 2
    text: |
      LARKHAVEN (Northlight) - A jury convicted former Saltmere Ferries chief executive Orrin Vale of fraud for draining 14 million crowns from his workers' pension fund. Vale showed no emotion as the five guilty verdicts were read at the end of the trial.
      Each count carries a prison term of up to ten years. Prosecutor Dara Fennick said that the state would also seek to confiscate the Gannet Quay marina and Vale's house at Corran Head.
      The case was the largest fraud trial in the history of the islands, with 27 witnesses and 9,000 pages of accounts.
      Justice minister Tove Lindgard announced a review of the rules that let one executive sign for a pension fund.
  - title: Vale tells fraud trial that he meant to repay every crown
    hours_ago: 54
    text: |
      LARKHAVEN (Northlight) - Orrin Vale testified at his fraud trial that he had always meant to repay the money taken from the Saltmere Ferries pension fund. Vale spent six hours in the witness box and said "I do not recall" 58 times.
      Vale denied ordering a second ledger, and told the jury that he had left the accounts to his bookkeeper. Shown a page of that ledger in his own handwriting, he said that he signed many things.
      Prosecutor Dara Fennick asked why the marina had been registered in the name of his late aunt. Vale said that it had been a family tradition.
      The jury will hear closing speeches next, and could begin its deliberations within a day.
  - title: Auditor says ferry pension fund was empty for three years
    hours_ago: 76
    text: |
      LARKHAVEN (Northlight) - Auditor Casimir Holt testified at the trial of Orrin Vale that the Saltmere Ferries pension fund had been almost empty for three years before the company collapsed. Holt said that the bank statements shown to him had been forged.
      Holt told the court that he discovered the fraud by accident, when a statement arrived dated the thirty-first of June. He telephoned the bank, which said that the account held 212 crowns.
      Holt admitted that his firm had never before asked the bank to confirm the balance. The firm has since paid a fine of 300,000 crowns.
  - title: Storm Ilka leaves thousands without power in Larkhaven
    hours_ago: 7
    text: |
      LARKHAVEN (Northlight) - Storm Ilka cut power to 5,100 homes across Larkhaven overnight, the grid operator Islands Electric said. The storm brought down 38 poles and flooded a substation at Mill Creek.
      Repair crews from the mainland are waiting for the Skerry causeway to reopen. Islands Electric spokesman Arlo Venn said that most homes would be reconnected within two days.
      The weather service described Ilka as the strongest storm to reach the islands in 19 years. Winds are forecast to ease by the evening.
  - title: Corran Sound tidal array sends its first power ashore
    hours_ago: 14
    text: |
      LARKHAVEN (Northlight) - The Corran Sound tidal array began supplying electricity to the grid, nine years after the project was first proposed. Its twelve seabed turbines can generate 18 megawatts, enough for about 14,000 homes.
      Energy minister Ruben Achterberg said that the tidal array would let the islands close their last diesel power station within two years. That station burns 9 million litres of fuel a year.
      The operator, Brightwater Marine, has applied to add twenty more turbines in the sound.
  - title: Larkhaven backs 92 million crown harbour tram
    hours_ago: 26
    text: |
      LARKHAVEN (Northlight) - Larkhaven council voted narrowly to build a harbour tram, ending an argument that has run through three elections. The vote was 13 to 11.
      The trams will run on batteries, so that no overhead wires cross the old waterfront. Mayor Odalys Wren said that a single fare would cost the same as the bus.
      Opponents said that they would collect signatures for a referendum. They need 4,000 names within 60 days.
  - title: Farrow's late goal wins the Islands Cup for Larkhaven Rovers
    hours_ago: 19
    text: |
      LARKHAVEN (Northlight) - Nilo Farrow, a 17-year-old apprentice baker, scored in extra time as Larkhaven Rovers beat Port Ansel 2-1 in the Islands Cup final. Port Ansel had won the football trophy in each of the previous four seasons.
      Farrow came on as a substitute in the 80th minute and struck from the edge of the penalty area. He said afterwards that he was due at the bakery at four in the morning.
      The victory earns Rovers a place in the first round of the national cup.
  - title: Islands parliament lowers the voting age to 16
    hours_ago: 40
    text: |
      PORT ANSEL (Northlight) - The islands parliament passed a law that lowers the voting age to 16 for local and national elections. The bill was approved by 34 votes to 17.
      About 6,500 young people will join the electoral roll before the next election. Schools must offer six hours of lessons on how government works.
      Opposition leader Garrick Thole said that his party would not repeal the law if it won power, although it had voted against the bill.
  - title: Central bank holds its interest rate at 3.25 percent
    hours_ago: 30
    text: |
      PORT ANSEL (Northlight) - The Islands Reserve Bank held its interest rate at 3.25 percent for a fourth meeting in a row. Inflation slowed to 2.4 percent, helped by cheaper fuel and a strong herring season.
      Governor Perpetua Lisle said that the bank wanted to see rents stop rising before it cut rates. Two of the seven committee members voted for a cut.
      The crown was little changed after the decision.
