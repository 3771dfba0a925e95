title: Circuit & Sail
articles:
  - title: Inside the turbines of the Corran Sound tidal array
    hours_ago: 11
    author: Juniper Achebe
    picture: tide
    text: |
      The Corran Sound tidal array started generating electricity from twelve turbines that stand 40 metres under the sea. Each turbine has three blades, and turns to face the current four times a day.
      Engineer Mattis Orlo of Brightwater Marine said that the tide's great advantage is its timetable. "We can tell the grid what we will produce at noon on any day for the next century," Orlo said.
      Sonar on each tidal turbine stops the blades when a seal or a porpoise comes within 30 metres. In a year of trials the system halted a turbine 214 times, and no animal was struck.
      A battery on shore covers the slack water between tides.
  - title: Larkhaven Polytechnic releases Dunlin, a translator for the island language
    hours_ago: 16
    author: Juniper Achebe
    text: |
      Researchers at Larkhaven Polytechnic released Dunlin, an open-source AI model that translates between English and Skerric, a language with 4,000 living speakers. The software is small enough to run on a phone with no internet connection.
      Volunteers recorded 900 hours of speech for the project, many of them in their own kitchens. Project leader Eilidh Varga said that the speakers keep the copyright and can withdraw their recordings.
      Dunlin still confuses the eleven Skerric words for drizzle. Three primary schools will test the app next term.
  - title: Mesh radios kept the Outer Skerries talking during Storm Ilka
    hours_ago: 5
    author: Juniper Achebe
    text: |
      A volunteer network of solar-powered radios carried 2,700 messages while Storm Ilka cut power and mobile service in Larkhaven and the Outer Skerries. The 46 radios are fixed to barns, chimneys and one church spire.
      Organiser Fenn Gallowglass said that a nurse on Great Skerry had used the network during the storm to consult a doctor about a birth. Mother and daughter are well.
      Each radio costs about 40 crowns to build. The coastguard has asked for the plans.
  - title: Drones and software counted Little Skerry's record puffin colony
    hours_ago: 42
    author: Juniper Achebe
    text: |
      The record count of 3,860 pairs of puffins on Little Skerry was made with a drone and a thermal camera, which sees the warmth of an occupied burrow. Wardens used to count the seabird colony by reaching into each burrow, and were often bitten.
      Head warden Isaura Flint said that the drone surveyed the whole island in three dawns, where the old puffin count took a month. A hand check of 200 burrows agreed with the software in 194 cases.
  - title: A flaw in harbour locks let anyone open the marina gates
    hours_ago: 48
    author: Juniper Achebe
    text: |
      A security flaw in Portcullis smart locks allowed anyone with a phone to open the gates of 30 marinas. Every lock had been shipped with the same secret key, a student at Larkhaven Polytechnic discovered.
      Portcullis released a software update eleven days after it was told. The company said that it had found no sign that the flaw was used by thieves.
      Owners must install the update by hand, because the locks have no network connection.
  - title: Schoolchildren's telescope finds a comet
    hours_ago: 65
    author: Juniper Achebe
    text: |
      Pupils at Great Skerry school discovered a comet with a telescope that they built from a drainpipe and a second-hand mirror. Astronomers at two observatories confirmed the find within a week.
      The comet takes about 740 years to orbit the Sun, and will be visible with binoculars in the spring. Science teacher Oona Brandt said that the class had first taken it for a smudge and cleaned the lens twice.
      The pupils voted to name it after the school caretaker, who unlocked the roof for them on 61 nights.
  - title: What a winter of rowing to work taught me
    hours_ago: 24
    author: Juniper Achebe
    text: |
      Rowing across Larkhaven harbour takes 19 minutes, which is four minutes less than the bus. I made the crossing on 83 working days this winter and turned back on only six.
      The best piece of equipment turned out to be a bicycle mirror clipped to a hat. The worst was a waterproof speaker, which is now at the bottom of the harbour and may well still be working.
      A printed tide table did more for my timekeeping than any app. Leaving ten minutes earlier on the ebb saves half the effort.
