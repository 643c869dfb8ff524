format: 1
title: Columns
description: >
  Two invented realms fight for a river valley, in daily turns on 6-mile hexes, with commanders who
  can reach each other only by courier. The figures for supply, marching, fords, morale and weather
  follow Sam Sorensen's Cataphracts, as its players have implemented it. Those marked House are ours.

calendar: {start: 1204-10-01, turn: 1 day, turns: 30}

map:
  kind: hex
  miles: 6
  terrain: |
    h h h f f . . . . . f f h h h h
    h h f f . . . t . . . f f h h h
    h f . . . . . . . . . . . t f h
    f . . t . . . . m . . . . . . f
    . . . . . . f . m . . . . . . .
    . t . . . . . t . . t . . . . .
    . . . . . . . . . . . . . . t .
    . . f f . . . m . . . f . . . .
    . . f . t . . m . . f f . . . .
    . . . . . . . . . . . . t . . f
    f . . . . . . . t . . . . . f f
    f f . . . . m m . . . . . f f h
  places:
    Aldermoor:  {at: "7.2", holder: Westmark, stats: {value: 4, yield: 12000}, stock: {rations: 200000}}
    Harrow:     {at: "9.4", holder: Westmark, stats: {value: 1, yield: 3000}, stock: {rations: 30000}}
    Selby:      {at: "4.5", holder: Westmark, stats: {value: 1, yield: 3000}, stock: {rations: 30000}}
    Highbridge: {at: "11.8", stats: {value: 2, yield: 3000}, stock: {rations: 40000}}
    Kingsford:  {at: "7.8", stats: {value: 3, yield: 6000}, stock: {rations: 80000}}
    Lowbridge:  {at: "2.9", stats: {value: 2, yield: 3000}, stock: {rations: 40000}}
    Marl:       {at: "7.11", stats: {value: 2, yield: 3000}, stock: {rations: 40000}}
    Tarn:       {at: "10.14", holder: Eastmark, stats: {value: 1, yield: 3000}, stock: {rations: 30000}}
    Ostwick:    {at: "3.13", holder: Eastmark, stats: {value: 1, yield: 3000}, stock: {rations: 30000}}
    Corvane:    {at: "6.15", holder: Eastmark, stats: {value: 4, yield: 12000}, stock: {rations: 200000}}
  roads:
    - [7.2, 7.3, 7.4, 7.5, 7.6, 7.7, 7.8, 7.9, 7.10, 7.11, 7.12, 7.13, 6.13, 6.14, 6.15]
    - [7.2, 8.2, 8.3, 9.4, 9.5, 10.5, 10.6, 11.7, 11.8, 11.9, 11.10, 11.11, 10.11, 10.12, 10.13, 10.14, 9.15, 8.15, 7.15, 6.15]
    - [7.2, 6.2, 6.3, 5.4, 5.5, 4.5, 4.6, 3.7, 3.8, 2.8, 2.9, 2.10, 2.11, 3.12, 3.13, 4.13, 4.14, 5.15, 6.15]
  rivers: [
    [1.8, 1.9], [2.8, 1.9], [2.8, 2.9], [2.8, 3.9], [3.8, 3.9], [4.8, 3.9],
    [4.8, 4.9], [4.8, 5.9], [5.8, 5.9], [6.8, 5.9], [6.8, 6.9], [6.8, 7.9],
    [7.8, 7.9], [8.8, 7.9], [8.8, 8.9], [8.8, 9.9], [9.8, 9.9], [10.8, 9.9],
    [10.8, 10.9], [10.8, 11.9], [11.8, 11.9], [12.8, 11.9], [12.8, 12.9],
  ]

sides:
  Westmark:
    base: Aldermoor
    briefing: &briefing >
      The side whose towns are worth more after 30 days wins. Order a whole army at once, so that it
      keeps together and eats from its wagons. An army more than 6 miles long crawls, so a large one
      does better to divide. Towns have stores, and any hex can be foraged once. Hunger, defeat and
      forced marches wear morale down, and an army whose morale fails melts away. Your fellow
      commander knows only what you "dispatch" by courier.
    seats:
      Queen Maud: {groups: [Royal Army], with: Royal Foot}
      Earl Roger: {groups: [Earl's Army, Outriders], with: Earl's Foot}
  Eastmark:
    base: Corvane
    briefing: *briefing
    seats:
      Duke Anselm: {groups: [Ducal Army], with: Ducal Foot}
      Marshal Ida: {groups: [Marshal's Army, Raiders], with: Marshal's Foot}

units:
  Royal Foot:       &foot {side: Westmark, group: Royal Army, at: Aldermoor, strength: 12000, stats: {morale: 9}, stock: {rations: 120000}}
  Royal Horse:      &horse {<<: *foot, kind: cavalry, strength: 1000, stock: {rations: 60000}}
  Royal Wagons:     &wagons {<<: *foot, kind: wagon, strength: 160, stock: {rations: 160000}}
  Earl's Foot:      {<<: *foot, group: Earl's Army, at: Selby, strength: 5000, stock: {rations: 60000}}
  Earl's Wagons:    {<<: *wagons, group: Earl's Army, at: Selby, strength: 40, stock: {rations: 40000}}
  Border Horse:     {<<: *horse, group: Outriders, at: Harrow}
  Ducal Foot:       {<<: *foot, side: Eastmark, group: Ducal Army, at: Corvane}
  Ducal Horse:      {<<: *horse, side: Eastmark, group: Ducal Army, at: Corvane}
  Ducal Wagons:     {<<: *wagons, side: Eastmark, group: Ducal Army, at: Corvane}
  Marshal's Foot:   {<<: *foot, side: Eastmark, group: Marshal's Army, at: Tarn, strength: 5000, stock: {rations: 60000}}
  Marshal's Wagons: {<<: *wagons, side: Eastmark, group: Marshal's Army, at: Tarn, strength: 40, stock: {rations: 40000}}
  Steppe Horse:     {<<: *horse, side: Eastmark, group: Raiders, at: Ostwick}

rules:
  marching: {speed: 12, going: {clear: 0.5, town: 0.5, forest: 0.5, hills: 0.5, marsh: 0.5}}
  # Morale takes the place of the rolls for stragglers.
  forced-march: {factor: 1.5, week: 9999}
  couriers: {speed: 48}
  rations:
    eats: {default: 1, cavalry: 10, wagon: 10}
    carries: {default: 15, cavalry: 75, wagon: 1000}  # The wagon's is House
    hunger: 0
  battles: {mode: auto}
  fog: {range: {default: 1, cavalry: 2}, sizes: {small: 1, medium: 800, large: 4000, huge: 10000}}
  victory: {handicap: {Westmark: 1}}  # Marl lies on Eastmark's bank.

values:
  weather: clear
  # The chances in 100 of tomorrow's weather, by today's. All rows but the first are House.
  tomorrow:
    clear:      {clear: 40, overcast: 25, rain: 20, fog: 15}
    overcast:   {clear: 30, overcast: 30, rain: 25, heavy rain: 10, snow: 5}
    fog:        {clear: 45, overcast: 35, fog: 20}
    rain:       {clear: 20, overcast: 30, rain: 25, heavy rain: 20, storm: 5}
    heavy rain: {overcast: 30, rain: 35, heavy rain: 20, storm: 15}
    storm:      {clear: 20, overcast: 30, rain: 30, heavy rain: 20}
    snow:       {clear: 20, overcast: 40, snow: 30, blizzard: 10}
    blizzard:   {overcast: 40, snow: 50, blizzard: 10}
  on_the_road:  {heavy rain: 0.75, storm: 0.5, snow: 0.75, blizzard: 0.25, default: 1}
  off_the_road: {heavy rain: 0.5, storm: 0.25, snow: 0.5, blizzard: 0, default: 1}
  to_a_mile: {cavalry: 2000, wagon: 50, default: 5000}
  population: {town: 100, clear: 60, hills: 20, forest: 20, marsh: 0}  # House

house-rules:
  Weather:
    about: Tomorrow's weather depends on today's. Heavy rain, storms and snow slow a march.
    at: end
    roll: d100
    do: |
      chances = tomorrow[weather]
      for each in chances:
        if roll > 0:
          weather = each
        roll -= chances[each]
  Horse alone:
    about: A forced march goes 18 miles a day, and an army that is all cavalry twice that.
    modify: speed
    if: unit.forced and all(u.kind == "cavalry" for u in place.units if u.group == unit.group)
    to: value * 2
  Long column:
    about: A mile of road holds 5,000 foot, 2,000 horse or 50 wagons. A column over 6 miles long makes 6 miles a day.
    modify: speed
    if: sum(u.strength / to_a_mile[u.kind] for u in place.units if u.group == unit.group) > 6
    to: 6 if going == "road" else 3
  By night:
    about: March by night until told otherwise, 6 miles and on roads only. Those who attack so fight half as hard again.
    order: march {unit} by night
    bots: false
    do: mark(unit, "by-night")
  By day:
    about: Go back to marching by day.
    order: march {unit} by day
    bots: false
    do: unmark(unit, "by-night")
  Darkness:
    modify: speed
    if: '"by-night" in unit.status'
    to: 6 if going == "road" else 0
  Surprise:  # House
    modify: battle-strength
    if: '"by-night" in unit.status and unit.moved'
    to: value * 1.5
  Foul weather:
    modify: speed
    to: value * (on_the_road if going == "road" else off_the_road)[weather]
  Fording:
    about: A ford takes half a day for each mile of column, not counting cavalry. Heavy rain and storms close it.
    modify: ford
    to: |
      never if weather in ["heavy rain", "storm"] else
      sum(u.strength / to_a_mile[u.kind] for u in place.units if u.group == unit.group and u.kind != "cavalry") / 2
  Countryside:
    about: A hex has forage for 500 times its population.
    at: movement
    for: units
    if: '"forage" not in place.stock'
    do: place.stock.forage = 500 * population[place.terrain]
  Forced marches:
    about: On each day of a forced march, doubles on 2d6 cost an army 1 morale.
    at: movement
    for: groups
    if: any(u.forced for u in group.units)
    roll: 2d6
    do: |
      for u in group.units:
        u.stats.morale -= faces[0] == faces[1]
  Victory and defeat:  # The changes are House
    about: A victory adds 2 to morale, up to 12. A defeat takes 2 away.
    after: battle.resolved
    if: event.winner
    do: |
      for u in place.units:
        u.stats.morale = min(12, max(0, u.stats.morale + (2 if u.side == event.winner else -2)))
        if u.side != event.winner:
          mark(u, "shaken")
  Morale check:  # When it is made is House
    about: An army that is beaten or hungry holds on 2d6 at or under its morale. A failed 3, 5 or 8 loses 30%, 20% or 10%.
    at: attrition
    for: groups
    if: any("shaken" in u.status or "hungry" in u.status for u in group.units)
    roll: 2d6
    do: |
      holds = roll <= min(u.stats.morale for u in group.units)
      for u in group.units:
        if not holds:
          u.strength -= u.strength * (30 if roll == 3 else 20 if roll == 5 else 10 if roll == 8 else 0) / 100
        if "hungry" in u.status:
          u.stats.morale = max(0, u.stats.morale - 1)
        unmark(u, "shaken")
  Resting morale:  # The rate is House
    about: On every third day that it spends fed and at rest, morale moves 1 toward 9.
    at: end
    for: units
    if: turn % 3 == 0 and not (unit.moved or unit.fought or "hungry" in unit.status)
    do: unit.stats.morale += (unit.stats.morale < 9) - (unit.stats.morale > 9)
