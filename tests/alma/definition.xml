<?xml version="1.0" encoding="UTF-8"?>
<AffectDefinition xmlns="xml.affect.de">
  <CharacterAffect name="Jörg">
    <PersonalitySpecification openness="0.1" conscientiousness="0.2" extraversion="0.3" agreeableness="0.4" neurotism="-0.5" emotioninfluence="null" derived="false"/>
    <MoodSpecification decaytime="9000" decayperiod="250" neurotismstability="false"/>
    <EmotionSpecification decaytime="20000" decayperiod="500" decayfunction="hyperbolic" baseline="little"/>
    <Appraisal>
      <Basic>
        <GoodEvent desirability="0.8"/>
        <BadLikelyFutureEvent desirability="-0.4" likelihood="0.7"/>
        <GoodUnlikelyFutureEvent desirability="0.6" likelihood="0.0"/>
        <BadUnlikelyFutureEvent/>
        <EventDisconfirmed realization="false"/>
      </Basic>
      <SelfAct type="Grumble"><BadActSelf praiseworthiness="-0.3" agency="self"/></SelfAct>
      <DirectAct type="Grumble" performer="Jörg"><BadEvent desirability="-0.5"/></DirectAct>
      <DirectAct type="Toast" performer="Mina"><GoodEvent desirability="0.9"/></DirectAct>
      <IndirectAct type="Toast" performer="Mina"><NiceThing appealingness="0.2"/></IndirectAct>
      <IndirectEmotion emotion="Fear" performer="Mina"><BadEventForGoodOther desirability="-0.3" liking="0.6" agency="other"/></IndirectEmotion>
      <IndirectMood mood="Bored" performer="Mina"><NastyThing appealingness="-0.4"/></IndirectMood>
    </Appraisal>
  </CharacterAffect>
  <GroupAffect name="Night shift" characters="Jörg, Mina">
    <Appraisal><Basic><GoodEvent desirability="0.5"/></Basic></Appraisal>
  </GroupAffect>
  <CharacterAffect name="Mina">
    <Appraisal>
      <SelfEmotion emotion="Fear"><BadActSelf praiseworthiness="-0.7" agency="self"/></SelfEmotion>
      <SelfMood mood="Bored"><BadEvent desirability="-0.1"/></SelfMood>
    </Appraisal>
    <EmotionSpecification decaytime="10000" decayperiod="500" decayfunction="linear" baseline="0.0"/>
    <MoodSpecification decaytime="600000" decayperiod="500" neurotismstability="false"/>
    <PersonalitySpecification openness="0.0" conscientiousness="0.0" extraversion="0.0" agreeableness="0.0" neurotism="0.0" emotioninfluence="0.0"/>
  </CharacterAffect>
</AffectDefinition>
