<?xml version="1.0" encoding="UTF-8"?>
<AffectComputation xmlns="xml.affect.de">
  <AvailableActs>
    <ActSpecification name="Unused" use="true"/>
  </AvailableActs>
  <AvailableEmotions>
    <EmotionSpecification name="Joy" use="true"/>
    <EmotionSpecification name="HappyFor" use="false"/>
  </AvailableEmotions>
  <MoodRelations>
    <EmotionRelation name="FearsConfirmed" pleasure="-0.5" arousal="0.25" dominance="-0.75"/>
    <EmotionRelation name="Undefined" pleasure="0.0" arousal="0.0" dominance="0.0"/>
    <NeurotismRelation pleasure="0.51" arousal="-0.52" dominance="0.53"/>
    <OpennessRelation pleasure="0.11" arousal="0.12" dominance="0.13"/>
    <ConscientiousnessRelation pleasure="0.21" arousal="0.22" dominance="0.23"/>
    <ExtraversionRelation pleasure="0.31" arousal="0.32" dominance="0.33"/>
    <AgreeablenessRelation pleasure="0.41" arousal="0.42" dominance="0.43"/>
  </MoodRelations>
  <PersonalityRelations>
    <PleasureRelation openness="1.0" conscientiousness="0.0" extraversion="0.0" agreeableness="0.0" neurotism="0.0"/>
    <ArousalRelation openness="0.0" conscientiousness="0.0" extraversion="0.0" agreeableness="0.0" neurotism="-1.0"/>
    <DominanceRelation openness="0.0" conscientiousness="0.5" extraversion="0.0" agreeableness="0.0" neurotism="0.0"/>
  </PersonalityRelations>
</AffectComputation>
