format: 1
title: The Elbe, 1813
description: >
  Two French armies hold Saxony against the Allies, in daily turns on 5-mile squares. Marches,
  supplies, depots and replacements follow Paul Leniston's Napoleonic e-mail campaign, and are all
  house rules below. The towns and the commanders are history; the map is a sketch, and the corps are
  invented. To fight the battles with miniatures, set the mode of battles to table.

calendar: {start: 1813-08-17, turn: 1 day, turns: 24}

map:
  kind: square
  miles: 5
  terrain: |
    . . . . . . . . f f . . . . . . . .
    . . . . t . . . f . . t . . . . . .
    . . . . . . . . . . . . . f f . . .
    . f . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . .
    . . t . . . t . . . . t . . t . . t
    . . . . . . . . . f f . . . . . . .
    . . . . . . . . . f f . . . h h . .
    . . . . t . t . . h h . . . h h h .
    . . . h h . . . h h h t . . . . h .
    h h h h h h . h h h h . . . t . . .
    h h h h . . t . . . . . . . . . . .
  places:
    Meissen:     {at: "11.5", holder: France, stats: {value: 1}}
    Hoyerswerda: {at: "11.12", stats: {value: 1}}
    Freiberg:    {at: "7.3", holder: France, stats: {value: 1}}
    Dresden:     {at: "7.7", holder: France, stats: {value: 5}, stock: {supplies: 6}}
    Bautzen:     {at: "7.12", holder: France, stats: {value: 3}, stock: {supplies: 2}}
    Löbau:       {at: "7.15", stats: {value: 2}}
    Görlitz:     {at: "7.18", holder: Allies, stats: {value: 3}, stock: {supplies: 6}}
    Altenberg:   {at: "4.5", stats: {value: 1}}
    Pirna:       {at: "4.7", holder: France, stats: {value: 2}}
    Rumburg:     {at: "3.12", stats: {value: 1}}
    Zittau:      {at: "2.15", holder: Allies, stats: {value: 2}}
    Teplitz:     {at: "1.7", holder: Allies, stats: {value: 3}, stock: {supplies: 2}}
  roads:
    - [7.3, 7.4, 7.5, 7.6, 7.7, 7.8, 7.9, 7.10, 7.11, 7.12, 7.13, 7.14, 7.15, 7.16, 7.17, 7.18]
    - [11.5, 11.6, 11.7, 10.7, 9.7, 8.7, 7.7, 6.7, 5.7, 4.7, 3.7, 2.7, 1.7]
    - [11.7, 11.8, 11.9, 11.10, 11.11, 11.12, 10.12, 9.12, 8.12, 7.12, 6.12, 5.12, 4.12, 3.12, 2.12, 1.12]
    - [7.3, 6.3, 5.3, 4.3, 4.4, 4.5, 4.6, 4.7]
    - [1.7, 1.8, 1.9, 1.10, 1.11, 1.12, 1.13, 1.14, 1.15, 2.15, 2.16, 2.17, 2.18, 3.18, 4.18, 5.18, 6.18, 7.18]

sides:
  France:
    base: Dresden
    briefing: &briefing >
      The side whose towns are worth more after 24 days wins, and the Allies are given 4 points.
      A corps eats a day's supplies each day and carries four. To get more it must halt, together,
      within 3 squares of a depot, and "draw supplies for" itself. A corps that runs out loses 400
      men a day and cannot attack. Depots collect little, so "send 4 supplies from" the main depot
      to the others. A brigade at full strength can "build a depot" in a town, and must then stay.
    seats:
      Napoleon: {groups: [Guard, XIV Corps, Dresden Garrison], with: Old Guard}
      Macdonald: {groups: [XI Corps, Bautzen Garrison], with: Ledru}
  Allies:
    base: Görlitz
    briefing: *briefing
    seats:
      Blücher: {groups: [Yorck's Corps, Sacken's Corps, Görlitz Garrison], with: Steinmetz}
      Schwarzenberg: {groups: [Austrian Corps, Teplitz Garrison], with: Bianchi}

# A corps' supplies are the sum of its brigades'.
units:
  Old Guard:        &guard {side: France, group: Guard, at: Dresden, strength: 4000, stock: {supplies: 1}}
  Dumoustier:       *guard
  Barrois:          *guard
  Guard Cavalry:    {<<: *guard, kind: cavalry, strength: 1000}
  Claparède:        &fourteenth {<<: *guard, group: XIV Corps, at: Pirna}
  Berthezène:       *fourteenth
  Razout:           *fourteenth
  Pajol:            {<<: *fourteenth, kind: cavalry, strength: 1000}
  Ledru:            &eleventh {<<: *guard, group: XI Corps, at: Bautzen}
  Gérard:           *eleventh
  Charpentier:      *eleventh
  Montbrun:         {<<: *eleventh, kind: cavalry, strength: 1000}
  Dresden Garrison: {side: France, kind: fort, at: Dresden, strength: 12000}
  Bautzen Garrison: {side: France, at: Bautzen, strength: 4000}
  Steinmetz:        &yorck {<<: *guard, side: Allies, group: Yorck's Corps, at: Görlitz}
  Horn:             *yorck
  Hünerbein:        *yorck
  Jürgass:          {<<: *yorck, kind: cavalry, strength: 1000}
  Lieven:           &sacken {<<: *yorck, group: Sacken's Corps}
  Neverovsky:       *sacken
  Repninsky:        *sacken
  Vasilchikov:      {<<: *sacken, kind: cavalry, strength: 1000}
  Bianchi:          &austrian {<<: *yorck, group: Austrian Corps, at: Teplitz}
  Colloredo:        *austrian
  Chasteler:        *austrian
  Nostitz:          {<<: *austrian, kind: cavalry, strength: 1000}
  Görlitz Garrison: {side: Allies, kind: fort, at: Görlitz, strength: 12000}
  Teplitz Garrison: {side: Allies, at: Teplitz, strength: 4000}

markers:
  - {kind: depot, side: France, at: Dresden}
  - {kind: depot, side: France, at: Bautzen}
  - {kind: depot, side: Allies, at: Görlitz}
  - {kind: depot, side: Allies, at: Teplitz}

rules:
  # Squares a day by road, in the open and over difficult ground: foot 3, 2, 1 and horse 6, 3, 1.
  marching:
    speed: {default: 10, cavalry: 20, convoy: 15, fort: 0}
    going:
      road: {default: 1.5, convoy: 1, courier: 1}
      clear: {cavalry: 0.75, convoy: 0, courier: 0}
      town: {cavalry: 0.75, convoy: 0, courier: 0}
      forest: &difficult {default: 0.5, cavalry: 0.25, convoy: 0, courier: 0}
      hills: *difficult
  couriers: {speed: 60}
  battles: {mode: auto}
  fog: {range: {default: 1, cavalry: 2}, sizes: {small: 1, medium: 2000, large: 8000, huge: 20000}}
  victory: {handicap: {Allies: 4}}

values:
  main_depot: {France: Dresden, Allies: Görlitz}

house-rules:
  Convoy:
    about: Up to 4 days' supplies can leave a depot each day for another, at 3 squares a day.
    order: send {number} supplies from {place} to {destination}
    require:
      - if: place != destination and all(p.holder == side and "depot" in p.markers for p in [place, destination])
        else: a convoy runs from one of your depots to another
      - {if: '0 < number <= min(4, place.stock.supplies)', else: 'it takes at most 4, and no more than the depot has'}
      - {if: place.stats.last_convoy != turn, else: a convoy has left that depot today}
    bots: place == main_depot[side] and destination.stock.supplies < 4
    do: |
      place.stats.last_convoy = turn
      convoy = add_unit(f"Convoy from {place} of day {turn}", side, "convoy", place, 1)
      convoy.stats.destination = destination
      transfer("supplies", number, place, convoy)
      march(convoy, destination)
  Delivery:
    at: movement
    for: units
    if: unit.kind == "convoy" and place == unit.stats.destination
    do: |
      transfer("supplies", unit.stock.supplies, unit, place)
      remove_unit(unit)
  No attacks unfed:
    forbid: move
    if: '"hungry" in unit.status and any(hostile(u, unit) for u in destination.units)'
    because: a corps without supplies cannot attack
  Turning back:
    after: unit.moved
    if: '"hungry" in unit.status and not event.start == place and any(hostile(u, unit) for u in place.units)'
    do: |
      if not any(hostile(u, unit) for u in places[event.start].units):
        move(unit, event.start)
  Depot taken:
    after: place.taken
    if: '"depot" in place.markers'
    do: |
      for each in sides:
        remove_marker("depot", each, place)
  New depot:
    about: A full brigade makes a depot in a town in a day. It needs that garrison, and an open road to the main depot.
    order: build a depot with {unit}
    at: supply
    require:
      - {if: place.terrain == "town" and "depot" not in place.markers, else: it must be in a town that has no depot}
      - {if: unit.kind == "infantry" and unit.strength == unit.full >= 4000, else: it takes a brigade of foot at full strength}
    bots: true
    if: not (unit.moved or unit.fought or "depot" in place.markers) and road_is_clear(place, main_depot[side], side)
    do: add_marker("depot", side, place)
  Collection:
    about: Each depot gains 1 a day, and the main depot tops the army's total up to 20.
    at: supply
    for: sides
    do: |
      main = places[main_depot[side]]
      if main.holder == side and "depot" not in main.markers:
        add_marker("depot", side, main)
      depots = [p for p in side.places if "depot" in p.markers]
      for depot in depots:
        if depot != main and not any(u.side == side and u.kind == "infantry" for u in depot.units):
          remove_marker("depot", side, depot)
        elif main in depots and road_is_clear(depot, main, side):
          unmark(depot, "cut-off")
          depot.stock.supplies += 1
        else:
          mark(depot, "cut-off")
      if main in depots:
        total = sum(each.stock.supplies for each in depots + side.units)
        main.stock.supplies += max(0, 20 - total)
  Drawing:
    about: A corps that is halted, together and not fighting can fill up to 4 days' supplies from a depot within 3 squares.
    order: draw supplies for {unit}
    at: supply
    require:
      - {if: unit.group, else: only a corps carries supplies}
    bots: unit == groups[unit.group].units[0] if unit.group else false
    do: |
      corps = [u for u in groups[unit.group].units if "depot" not in u.place.markers or u.place == place]
      depots = [p for p in side.places if "depot" in p.markers and "cut-off" not in p.status and distance(p, place) <= 3]
      if any(u.moved or u.fought or u.place != place for u in corps) or not depots:
        tell(unit, f"{unit} drew nothing: its corps must be halted, together, out of battle and within 3 squares of a depot")
      else:
        for depot in depots:
          transfer("supplies", 4 - sum(u.stock.supplies for u in groups[unit.group].units), depot, unit)
  Back for supplies:  # House: it only saves looking up the way
    about: A corps marches for the nearest depot that has supplies, or halts if it can draw from where it is.
    order: take {unit} back for supplies
    require:
      - {if: unit.group, else: only a corps carries supplies}
    # A bot goes back on its last day's supplies, unless it is cut off or the end is near.
    bots: turn < 22 and unit.group and unit == groups[unit.group].units[0] and sum(u.stock.supplies for u in groups[unit.group].units) < 2 and ("hungry" not in unit.status or any("depot" in p.markers and distance(p, place) <= 6 for p in side.places))
    do: |
      depots = [p for p in side.places if "depot" in p.markers and "cut-off" not in p.status and p.stock.supplies >= 1]
      if depots:
        away = min(distance(p, place) for p in depots)
        march(groups[unit.group], place if away <= 3 else [p for p in depots if distance(p, place) == away][0])
  Full load:
    forbid: transfer
    because: supplies are drawn from depots, and move between them by convoy
  Corps apart:
    forbid: join
    if: unit.group and any(u.side == side and u.kind == unit.kind and not u.group for u in place.units)
    because: a garrison eats nothing, so the troops of a corps cannot merge where one stands
  Eating:
    about: A corps eats 1 a day, whatever its size. With none it loses 400 men, and cannot attack.
    at: attrition
    for: groups
    do: |
      need = 1
      for u in group.units:
        eaten = min(need, u.stock.supplies)
        u.stock.supplies -= eaten
        need -= eaten
      if need == 0:
        unmark(group, "hungry")
      else:
        mark(group, "hungry")
        lost = 400
        for each in group.units:
          if lost and group.units:
            largest = [u for u in group.units if u.strength == max(v.strength for v in group.units)][0]
            share = min(lost, largest.strength)
            largest.strength -= share
            lost -= share
  Replacements:
    about: A corps that is supplied, halted and out of contact makes good 10% of its weakest brigade each day.
    at: attrition
    for: groups
    if: not any("hungry" in u.status or u.moved or u.fought or any(hostile(v, u) for v in near(u, 1)) for u in group.units)
    do: |
      least = min(u.strength / u.full for u in group.units)
      weakest = [u for u in group.units if u.strength / u.full == least][0]
      weakest.strength += weakest.full / 10
  Morale:
    about: Each 10% that a brigade has lost is -1 to its morale on the table.
    at: end
    for: units
    do: unit.stats.morale = -floor(10 * (unit.full - unit.strength) / unit.full)
