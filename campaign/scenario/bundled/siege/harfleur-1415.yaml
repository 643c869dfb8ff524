format: 1
title: Harfleur and the road to Calais, 1415
description: >
  Henry V's campaign in Normandy and Picardy, at 250 men to an element and a week to a turn. The
  places, the commanders, the English total of about 11,500 and Gaucourt's dash into Harfleur are
  history. The size of the French army is disputed, and is set near the lower estimates. The share
  of each retinue, the weeks in which the French muster, the victuals, the walls, the harsher table
  for disease and the victory values are invented.

calendar: {start: 1415-08-14, turn: 1 week, turns: 12}

map:
  kind: network
  places:
    Chef-de-Caux: {at: [0.07, 49.51], holder: England}
    Harfleur:     {at: [0.20, 49.51], holder: France, tags: [fortress], stats: {value: 5, garrison: 6}, stock: {walls: 5}}
    Caudebec:     {at: [0.73, 49.53], holder: France}
    Rouen:        {at: [1.10, 49.44], holder: France, tags: [fortress], stats: {value: 3}, stock: {walls: 5, stores: 140}}
    Vernon:       {at: [1.48, 49.09], holder: France}
    Beauvais:     {at: [2.08, 49.43], holder: France}
    Arques:       {at: [1.13, 49.88], holder: France, stats: {value: 1}}
    Eu:           {at: [1.42, 50.05], holder: France, stats: {value: 1}}
    Blanchetaque: {at: [1.73, 50.16], holder: France}
    Abbeville:    {at: [1.83, 50.11], holder: France, stats: {value: 1}}
    Amiens:       {at: [2.30, 49.89], holder: France, stats: {value: 1}}
    Péronne:      {at: [2.93, 49.93], holder: France, stats: {value: 1}}
    Agincourt:    {at: [2.13, 50.46], holder: France, stats: {value: 1}}
    Boulogne:     {at: [1.61, 50.73], holder: France}
    Calais:       {at: [1.85, 50.96], holder: England, tags: [fortress], stats: {value: 3}, stock: {walls: 5, stores: 140}}
  roads:
    - [Chef-de-Caux, Harfleur, Caudebec, Rouen, Vernon, Beauvais, Amiens]
    - [Harfleur, Arques, Eu, Blanchetaque, Boulogne, Calais]
    - [Eu, Amiens, Péronne, Agincourt, Calais]
    - [Blanchetaque, Abbeville, Agincourt]
    - [Arques, Rouen, Beauvais]
    - [Abbeville, Amiens]

sides:
  England:
    stock: {victuals: 6, powder: 5, food: 14}
    briefing: >
      Hold places worth more than France's after 12 weeks. Harfleur and Calais are not quite enough:
      you must also take some of the towns on the road between them. Harfleur has stores for six
      weeks, or four if it is reinforced, and its walls must be battered before it can be stormed.
      Each month in the marshes risks the flux. Gather victuals every week, for unpaid men may not
      fight, and force the march if the French host is near.
  France:
    stock: {victuals: 0}
    briefing: >
      Hold places worth more than England's after 12 weeks. Gaucourt can get into Harfleur in the
      first week, but with more mouths it holds out for four weeks instead of six. Your host gathers
      from week 5. It is the larger, but it costs more to bring to battle than you can gather in a
      week, so begin now, and say who is to be paid first.

units:
  King's Household: {side: England, kind: retinue, at: Chef-de-Caux, strength: 4, group: Henry}
  York:             {side: England, kind: retinue, at: Chef-de-Caux, strength: 2, group: Henry}
  Cheshire Archers: {side: England, kind: archers, at: Chef-de-Caux, strength: 12, group: Henry}
  Welsh Archers:    {side: England, kind: archers, at: Chef-de-Caux, strength: 11, group: Henry}
  Duke's Retinue:   {side: England, kind: retinue, at: Chef-de-Caux, strength: 3, group: Clarence}
  Duke's Archers:   {side: England, kind: archers, at: Chef-de-Caux, strength: 12, group: Clarence}
  Great Guns:       {side: England, kind: artillery, at: Chef-de-Caux, strength: 2, group: Clarence}
  Calais Garrison:  {side: England, kind: retinue, at: Calais, strength: 4}

  Gaucourt:         {side: France, kind: retinue, at: Caudebec, strength: 2}
  Estouteville:     {side: France, kind: retinue, at: Harfleur, strength: 1, group: Garrison}
  Townsmen:         {side: France, kind: levy, at: Harfleur, strength: 5, group: Garrison}
  Rouen Militia:    {side: France, kind: levy, at: Rouen, strength: 6}
  Boucicaut:        {side: France, kind: retinue, at: Rouen, strength: 8, group: Vanguard, arrives: 5}
  Albret:           {side: France, kind: retinue, at: Rouen, strength: 8, group: Vanguard, arrives: 5}
  Crossbowmen:      {side: France, kind: mercenary, at: Rouen, strength: 6, group: Vanguard, arrives: 5}
  Orléans:          {side: France, kind: retinue, at: Beauvais, strength: 10, group: Main Battle, arrives: 6}
  Bourbon:          {side: France, kind: retinue, at: Beauvais, strength: 8, group: Main Battle, arrives: 6}
  Alençon:          {side: France, kind: retinue, at: Beauvais, strength: 8, group: Main Battle, arrives: 6}
  Brabant:          {side: France, kind: mercenary, at: Péronne, strength: 4, arrives: 10}

rules:
  marching: {}
  battles: {}
  siege: {besieger-penalty: 3, disease: [6, 3, 2, 1]}
  gunpowder: {wall-bonus: 200}
  forced-march: {}
  victuals: {dice: 1}
  fog: {}
  victory: {}
