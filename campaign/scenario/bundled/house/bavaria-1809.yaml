format: 1
title: Bavaria, 1809
description: >
  The Austrians cross the Isar before the French have gathered, in daily turns on hexes of 3,600
  yards. The movement points follow a Napoleonic campaign in MWAN 83, and the weekly weather is
  another umpire's. The towns and the commanders are history; the map is a sketch, the strengths are
  invented, and figures marked House are ours. To fight the battles with miniatures, set the mode of
  battles to table.

calendar: {start: 1809-04-17, turn: 1 day, turns: 14}

map:
  kind: hex
  miles: 2.045
  terrain: |
    h h h f f f f h h f f . . . . . . t . . . . . .
    h h f f f f . . f f . . . . . . . . . . . . . .
    h f f f . . . . . t . . f f . . . . . . . . . .
    f f . . . . . . . . . f f f . . . . . . . . . .
    . . . . . . . . . . . f f . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . t . . . .
    . . . . . . . . . t . . . . . . . . . . . . . .
    . . . . . . t . . . . . . . . . . . . . f f . .
    t . . . . . . f f . . . . t . . . . . f f f . .
    . . . . m m . f f . . . . . . . . . . . f . . .
    . . . m m . . f . . . . . . . f f . . . . . . .
    . . . . . . . . . . . . . . . f f . . . . . . .
    . . . . . . . . . . . t . . . . . . . . h h . .
    . . f f . . . t . . . . . . . . . . . h h . . .
    . f f . . . . . . . . f f . . . . . . . . . . .
    . . . . . . . . . . f f f . . . . . . . m m m .
    . t . . . . . . . . . f . . . . . . m m m . . .
    . . . . . . . . . . . . . . . . t . . . . . . .
    . . . . . f f . . . . . . m m . . . . . h h . .
    . . . . f f . . . . . t m m . . . . . h h h . .
  places:
    Regensburg:   {at: "20.18", holder: France, stats: {value: 4}}
    Kelheim:      {at: "18.10", holder: France, stats: {value: 1}}
    Eckmühl:      {at: "15.20", stats: {value: 2}}
    Abensberg:    {at: "14.10", holder: France, stats: {value: 2}}
    Neustadt:     {at: "13.7", holder: France, stats: {value: 1}}
    Ingolstadt:   {at: "12.1", holder: France, stats: {value: 3}}
    Rohr:         {at: "12.14", stats: {value: 2}}
    Pfeffenhausen: {at: "8.12", stats: {value: 2}}
    Mainburg:     {at: "7.8", stats: {value: 1}}
    Pfaffenhofen: {at: "4.2", stats: {value: 1}}
    Landshut:     {at: "3.17", holder: Austria, stats: {value: 5}}
    Moosburg:     {at: "1.12", holder: Austria, stats: {value: 2}}
  roads:
    - [12.1, 12.2, 12.3, 12.4, 13.5, 13.6, 13.7, 13.8, 13.9, 14.9, 14.10, 15.11, 16.10, 17.11, 18.10, 18.11, 18.12, 19.13, 19.14, 19.15, 19.16, 20.16, 20.17, 20.18]
    - [20.18, 19.19, 18.19, 17.19, 16.19, 15.20, 14.19, 13.20, 12.19, 11.19, 10.18, 9.19, 8.18, 7.18, 6.17, 5.18, 4.17, 3.17]
    - [13.7, 12.7, 12.8, 11.9, 11.10, 10.10, 9.11, 9.12, 8.12, 7.13, 7.14, 6.14, 5.15, 4.15, 4.16, 3.17]
    - [14.10, 14.11, 13.12, 13.13, 12.13, 12.14, 12.15, 13.16, 13.17, 14.17, 14.18, 15.19, 15.20]
    - [12.14, 11.14, 10.13, 9.13, 8.12]
    - [12.1, 11.2, 10.1, 9.2, 8.2, 7.2, 6.2, 5.2, 4.2, 4.3, 5.4, 5.5, 6.5, 6.6, 7.7, 7.8, 6.8, 5.9, 4.9, 4.10, 3.11, 2.11, 1.12, 1.13, 2.13, 2.14, 2.15, 3.16, 3.17]
    - [7.8, 8.8, 9.9, 10.9, 11.9, 12.9, 13.10, 14.10]

sides:
  France:
    base: Ingolstadt
    briefing: >
      The side whose towns are worth more after 14 days wins. Davout is alone at Regensburg and the
      Bavarians at Abensberg; Masséna and the Guard are still to come. Gather before the Austrians
      can beat you one by one. Troops told to "march to the guns" join any battle that they can reach
      with half a day's points.
  Austria:
    base: Landshut
    briefing: >
      The side whose towns are worth more after 14 days wins. You are together and the French are
      not, but more of them come on days 3 and 5. Troops told to "march to the guns" join any battle
      that they can reach with half a day's points.

units:
  Morand:            &davout {side: France, group: III Corps, kind: line, at: Regensburg, strength: 11000}
  Friant:            *davout
  Montbrun:          {<<: *davout, kind: light-horse, strength: 2500}
  Davout's Guns:     {<<: *davout, kind: foot-guns, strength: 1500}
  Davout's Train:    {<<: *davout, kind: train, strength: 600}
  Wrede:             &bavarians {<<: *davout, group: Bavarian Corps, at: Abensberg, strength: 9000}
  Deroy:             *bavarians
  Nansouty:          &reserve {<<: *davout, group: Cavalry Reserve, kind: heavy-horse, at: Ingolstadt, strength: 5000}
  Flying Battery:    {<<: *reserve, kind: horse-guns, strength: 500}
  Boudet:            &massena {<<: *davout, group: IV Corps, at: Pfaffenhofen, strength: 9000, arrives: 3}
  Molitor:           *massena
  Imperial Guard:    {side: France, kind: guard, at: Ingolstadt, strength: 6000, arrives: 5}
  Hohenzollern:      &right {side: Austria, group: Right Wing, kind: line, at: Landshut, strength: 16000}
  Rosenberg:         *right
  Vécsey:            {<<: *right, kind: light-horse, strength: 3000}
  Position Guns:     {<<: *right, kind: foot-guns, strength: 2000}
  Army Train:        {<<: *right, kind: train, strength: 900}
  Archduke Louis:    &left {<<: *right, group: Left Wing, at: Moosburg, strength: 13000}
  Hiller:            *left
  Grenadiers:        &grenadiers {<<: *right, group: Reserve, kind: guard, strength: 8000}
  Cuirassiers:       {<<: *grenadiers, kind: heavy-horse, strength: 3000}
  Cavalry Battery:   {<<: *grenadiers, kind: horse-guns, strength: 500}

rules:
  marching:
    pace: &points {line: 6, guard: 8, light-horse: 12, heavy-horse: 10, foot-guns: 6, horse-guns: 10, train: 5, default: 6}
    # A hex costs 1 point. House: off the road, woods, hills and marsh cost 2.
    going: {forest: 0.5, hills: 0.5, marsh: 0.5}
  couriers: {pace: 15}
  battles: {mode: auto}
  fog: {range: {default: 2, light-horse: 4}, sizes: {small: 1, medium: 4000, large: 12000, huge: 30000}}
  victory: {}

values:
  weather: clear
  slowing: {clear: 1, rain: 0.75, storm: 0.5}  # House
  points: *points

house-rules:
  Weather:
    about: It is rolled for as each week begins. Rain takes a quarter of all points, and a storm half.
    at: start
    if: turn % 7 == 1
    roll: d6
    table:
      1-2: weather = "clear"
      3-4: weather = "rain"
      5-6: weather = "storm"
  Mud:
    modify: pace
    to: value * slowing[weather]
  To the guns:
    about: Until told otherwise, leave any march for a battle within half a day's points, and join it.
    order: march {unit} to the guns
    bots: '"listening" not in unit.status and unit.kind != "train"'
    do: mark(unit, "listening")
  Deaf ears:
    about: Keep to orders, whatever can be heard.
    order: keep {unit} to orders
    bots: false
    do: unmark(unit, "listening")
  The sound of the guns:  # The reach and the hours are House: a battle opens at noon, and a day's march takes 12 hours
    at: movement
    for: units
    if: '"listening" in unit.status and not any(hostile(u, unit) for u in place.units)'
    do: |
      a_day = points[unit.kind] * slowing[weather]
      friends = [u for u in near(unit, a_day / 2) if not hostile(u, unit)]
      fields = [u.place for u in friends if any(hostile(v, u) for v in u.place.units)]
      if fields:
        hexes = min(distance(place, each) for each in fields)
        field = [each for each in fields if distance(place, each) == hexes][0]
        hour = 12 + ceil(12 * hexes / a_day)
        move(unit, field, hour)
        tell([u for u in field.units if not hostile(u, unit)], f"{unit} joins the battle at {field} from {place}, at {hour}:00")
