<?xml version="1.0" encoding="UTF-8"?>
<AffectScript xmlns="xml.affect.de">
  <Context>The café closes.
Jörg counts the till.</Context>
  <Item time="0"><ResetCharacter name="Jörg"/></Item>
  <Item time="1000">
    <AffectInput>
      <Character name="Jörg"/>
      <Event type="GoodEvent" intensity="0.5" elicitor="große Münze"/>
    </AffectInput>
    <Context>Jörg: A tip!</Context>
  </Item>
  <Item time="2500">
    <AffectInput>
      <Character name="Mina"/>
      <Act type="Toast" addressee="Jörg" listener="" elicitor="closing time"/>
    </AffectInput>
  </Item>
  <Item time="4000"/>
</AffectScript>
