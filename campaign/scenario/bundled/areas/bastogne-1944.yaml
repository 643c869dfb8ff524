format: 1
title: The race for Bastogne
description: >
  18 to 26 December 1944, from the Clerf to the western Ourthe, with all six house rules of the
  area-impulse game. The places, the formations and the days on which they came up are history.
  Most coordinates are from GeoNames (CC BY 4.0); those of the smallest villages are good to about
  a kilometre. The areas' borders, the strengths, the values, the impulses of arrival and the
  starting areas are invented or simplified, and some formations are merged or left out. The 2nd
  Panzer Division, which drove on toward the Meuse, stays on the map here and scores in the west.

calendar: {start: 1944-12-18, turn: 1 day, turns: 9}

map:
  kind: network
  places:
    # The Our, the Clerf and the Wiltz
    Dasburg:      {at: [6.13, 50.05], holder: Germany}
    Hosingen:     {at: [6.09, 50.01], holder: Germany}
    Clervaux:     {at: [6.03, 50.06], holder: Germany, stats: {value: 1}}
    Troisvierges: {at: [6.00, 50.12], holder: Germany}
    Wilwerwiltz:  {at: [6.00, 49.99], holder: Germany}
    Bourscheid:   {at: [6.07, 49.91], holder: Germany}
    Wiltz:        {at: [5.93, 49.97], holder: United States, stats: {value: 2}}
    Wincrange:    {at: [5.92, 50.05], holder: United States}
    # The approaches from the east
    Longvilly:    {at: [5.84, 50.03], holder: United States}
    Mageret:      {at: [5.79, 50.01], holder: United States}
    Wardin:       {at: [5.79, 49.99], holder: United States}
    Doncols:      {at: [5.84, 49.97], holder: United States}
    Bourcy:       {at: [5.81, 50.06], holder: United States}
    # Bastogne and its perimeter
    Bastogne:     {at: [5.72, 50.00], holder: United States, stats: {value: 6}}
    Noville:      {at: [5.76, 50.06], holder: United States, stats: {value: 1}}
    Foy:          {at: [5.75, 50.04], holder: United States}
    Longchamps:   {at: [5.69, 50.05], holder: United States}
    Mande:        {at: [5.64, 50.02], holder: United States}
    Sibret:       {at: [5.64, 49.97], holder: United States, stats: {value: 1}}
    Assenois:     {at: [5.68, 49.97], holder: United States}
    Marvie:       {at: [5.75, 49.98], holder: United States}
    # The north, and the roads to the Meuse
    Gouvy:        {at: [5.94, 50.19], holder: United States}
    Houffalize:   {at: [5.79, 50.13], holder: United States, stats: {value: 1}}
    Bertogne:     {at: [5.67, 50.08], holder: United States}
    La Roche:     {at: [5.58, 50.18], holder: United States, stats: {value: 1}}
    Tenneville:   {at: [5.53, 50.10], holder: United States, stats: {value: 2}}
    Flamierge:    {at: [5.60, 50.03], holder: United States}
    Tillet:       {at: [5.53, 50.01], holder: United States}
    Saint-Hubert: {at: [5.37, 50.03], holder: United States, stats: {value: 2}}
    Marche:       {at: [5.34, 50.23], holder: United States}
    # The south
    Libramont:    {at: [5.37, 49.92], holder: United States}
    Neufchâteau:  {at: [5.44, 49.84], holder: United States}
    Vaux:         {at: [5.57, 49.91], holder: United States}
    Hompré:       {at: [5.69, 49.94], holder: United States}
    Hollange:     {at: [5.69, 49.91], holder: United States}
    Harlange:     {at: [5.79, 49.93], holder: United States}
    Martelange:   {at: [5.74, 49.83], holder: United States, stats: {value: 1}}
    Eschdorf:     {at: [5.93, 49.89], holder: United States}
    Redange:      {at: [5.89, 49.76], holder: United States}
    Arlon:        {at: [5.82, 49.68], holder: United States}
  roads:
    - [Dasburg, Clervaux, Wincrange, Longvilly, Mageret, Bastogne]
    - [Dasburg, Hosingen, Wilwerwiltz, Wiltz, Doncols, Wardin, Marvie, Bastogne]
    - [Bastogne, Foy, Noville, Houffalize, Gouvy, Troisvierges, Clervaux, Wilwerwiltz, Wincrange]
    - [Bastogne, Longchamps, Bertogne, La Roche]
    - [Bastogne, Mande, Flamierge, Tenneville]
    - [Bastogne, Sibret, Vaux, Neufchâteau, Libramont, Saint-Hubert]
    - [Bastogne, Assenois, Hompré, Hollange, Martelange, Arlon, Redange, Eschdorf, Wiltz]
    - [Troisvierges, Wincrange, Bourcy, Noville, Bertogne, Tenneville]
    - [Bourcy, Longvilly, Doncols, Harlange, Hompré, Vaux, Libramont]
    - [Hosingen, Bourscheid, Eschdorf, Harlange, Hollange]
    - [Wardin, Mageret, Foy, Longchamps, Mande, Sibret, Assenois, Marvie]
    - [Sibret, Tillet, Saint-Hubert]
    - [Houffalize, Bertogne, Flamierge, Tillet]
    - [Bourscheid, Wiltz]
    - [Martelange, Redange]
    # Long roads, and those through the forests
    - {from: Houffalize, to: La Roche, cost: 2}
    - {from: La Roche, to: Marche, cost: 2}
    - {from: Tenneville, to: Marche, cost: 2}
    - {from: Tenneville, to: Saint-Hubert, cost: 2}
    - {from: Martelange, to: Neufchâteau, cost: 2}

sides:
  Germany:
    base: Dasburg
    briefing: >
      The Clerf is crossed and only scraps of the enemy stand between you and Bastogne, but his
      airborne troops will be there by tomorrow and his Third Army attacks from the south on the
      22nd. The places are worth 18, Bastogne 6 of them: hold at least half on the night of the
      26th. Take the town at a rush, or ring it and seize the roads to the west. Keep each division
      together, and keep a unit fresh to follow up each morning's attack.
  United States:
    base: Neufchâteau
    briefing: >
      Buy time east of Bastogne until the 101st Airborne is in it, and hold it until the 4th
      Armored comes up from the south. The places are worth 18, Bastogne 6 of them: hold 11 or more
      on the night of the 26th. Your units fall back when that will save them, unless you tell
      them otherwise, and they cannot once they are surrounded. Your sources are Neufchâteau, Arlon
      and Marche.

units:
  3rd Panzer Regiment:    {side: Germany, group: 2nd Panzer, kind: armour, at: Clervaux, strength: 5}
  2nd Panzergrenadiers:   {side: Germany, group: 2nd Panzer, at: Clervaux, strength: 4, full: 5}
  304th Panzergrenadiers: {side: Germany, group: 2nd Panzer, at: Clervaux, strength: 5}
  Kampfgruppe Böhm:       {side: Germany, group: 2nd Panzer, kind: armour, at: Clervaux, strength: 2}
  130th Panzer Regiment:  {side: Germany, group: Panzer Lehr, kind: armour, at: Wilwerwiltz, strength: 4}
  902nd Panzergrenadiers: {side: Germany, group: Panzer Lehr, at: Wilwerwiltz, strength: 4}
  901st Panzergrenadiers: {side: Germany, group: Panzer Lehr, at: Hosingen, strength: 4}
  77th Grenadiers:        {side: Germany, group: 26th Volksgrenadier, at: Hosingen, strength: 4, full: 5}
  78th Grenadiers:        {side: Germany, group: 26th Volksgrenadier, at: Hosingen, strength: 5}
  39th Fusiliers:         {side: Germany, group: 26th Volksgrenadier, at: Wilwerwiltz, strength: 4, full: 5}
  766th Volks Artillery:  {side: Germany, kind: artillery, at: Dasburg, strength: 3}
  14th Fallschirmjäger:   {side: Germany, group: 5th Parachute, at: Bourscheid, strength: 4}
  15th Fallschirmjäger:   {side: Germany, group: 5th Parachute, at: Bourscheid, strength: 4, arrives: 2}
  13th Fallschirmjäger:   {side: Germany, group: 5th Parachute, at: Bourscheid, strength: 3, arrives: 3}
  # The high command's reserves, which come when they are released.
  Führer Grenadier Brigade: {side: Germany, kind: armour, at: Bourscheid, strength: 4, arrives: 6, tags: [conditional]}
  Kampfgruppe Maucke:       {side: Germany, at: Troisvierges, strength: 4, arrives: 7, tags: [conditional]}

  110th Infantry:   {side: United States, at: Wiltz, strength: 2, full: 5}
  44th Engineers:   {side: United States, at: Wiltz, strength: 2, status: [entrenched]}
  Task Force Rose:  {side: United States, group: 9th Armored, kind: armour, at: Wincrange, strength: 1, full: 2}
  Task Force Harper: {side: United States, group: 9th Armored, kind: armour, at: Longvilly, strength: 2}
  158th Engineers:  {side: United States, at: Foy, strength: 2, status: [entrenched]}
  35th Engineers:   {side: United States, at: Marvie, strength: 2, status: [entrenched]}
  VIII Corps Artillery: {side: United States, kind: artillery, at: Bastogne, strength: 2}
  Team Cherry:      {side: United States, group: 10th Armored, kind: armour, at: Bastogne, strength: 2, arrives: 1, stats: {impulse: 3}}
  Team Desobry:     {side: United States, group: 10th Armored, kind: armour, at: Bastogne, strength: 2, arrives: 1, stats: {impulse: 3}}
  Team O'Hara:      {side: United States, group: 10th Armored, kind: armour, at: Bastogne, strength: 2, arrives: 1, stats: {impulse: 3}}
  501st Parachute:  {side: United States, group: 101st Airborne, at: Mande, strength: 5, arrives: 2}
  506th Parachute:  {side: United States, group: 101st Airborne, at: Mande, strength: 5, arrives: 2}
  502nd Parachute:  {side: United States, group: 101st Airborne, at: Mande, strength: 5, arrives: 2, stats: {impulse: 2}}
  327th Glider:     {side: United States, group: 101st Airborne, at: Mande, strength: 5, arrives: 2, stats: {impulse: 2}}
  101st Artillery:  {side: United States, group: 101st Airborne, kind: artillery, at: Mande, strength: 3, arrives: 2}
  705th Tank Destroyers: {side: United States, kind: armour, at: La Roche, strength: 2, arrives: 2}
  # Stragglers, who were attached to the 101st but were no part of it.
  Team SNAFU:       {side: United States, group: 101st Airborne, at: Bastogne, strength: 1, full: 3, arrives: 3, tags: [substitute]}
  Combat Command A: {side: United States, group: 4th Armored, kind: armour, at: Arlon, strength: 5, arrives: 5}
  Combat Command B: {side: United States, group: 4th Armored, kind: armour, at: Arlon, strength: 5, arrives: 5}
  Combat Command R: {side: United States, group: 4th Armored, kind: armour, at: Neufchâteau, strength: 4, arrives: 8}
  104th Infantry:   {side: United States, group: 26th Infantry, at: Redange, strength: 4, arrives: 5}
  328th Infantry:   {side: United States, group: 26th Infantry, at: Redange, strength: 4, arrives: 5}

markers:
  - {kind: source, side: Germany, at: Troisvierges}
  - {kind: source, side: Germany, at: Bourscheid}
  - {kind: source, side: United States, at: Arlon}
  - {kind: source, side: United States, at: Marche}

rules:
  area-impulse:
    variable-reinforcements: true
    paired-dice: true
    integrity: true
    skirmish: true
    retreat: true
    recovery: true
    pace: {infantry: 3}
    unsupplied-fire: 1
    unsupplied-pace: 1
    falls-back: {United States: to survive}
  victory: {handicap: {Germany: 2}}
