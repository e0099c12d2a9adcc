<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE GREC-ITEM SYSTEM "genchal09-grec.dtd">
<!-- Sample data. Everything in it is invented. -->
<GREC-ITEM>
<TEXT ID="5">
<TITLE>Odo Brellin</TITLE>
<PARAGRAPH>
<REF ENTITY="0" MENTION="1" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Odo Brellin</REFEX></REF>
 was a chef in Quarn. 
<REF ENTITY="0" MENTION="2" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="nominative">he</REFEX></REF>
 opened an inn with 
<REF ENTITY="1" MENTION="1" SEMCAT="person" SYNCAT="np" SYNFUNC="obj"><REFEX ENTITY="1" REG08-TYPE="common" CASE="plain"><REF ENTITY="0" MENTION="3" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"><REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="genitive">his</REFEX></REF>sister</REFEX></REF>
 and 
<REF ENTITY="0" MENTION="4" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="empty" CASE="no_case">_</REFEX></REF>
 ran it for years.</PARAGRAPH>
<PARAGRAPH>
<REF ENTITY="1" MENTION="2" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="1" REG08-TYPE="name" CASE="plain">Edda</REFEX></REF>
 kept the books, but 
<REF ENTITY="0" MENTION="5" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"><REFEX ENTITY="0" REG08-TYPE="name" CASE="genitive">Brellin's</REFEX></REF>
 soups made it famous.</PARAGRAPH>
</TEXT>
<ALT-REFEX>
<REFEX ENTITY="0" REG08-TYPE="empty" CASE="no_case">_</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="genitive">Brellin's</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Odo Brellin</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Brellin</REFEX>
<REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="genitive">his</REFEX>
<REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="nominative">he</REFEX>
<REFEX ENTITY="1" REG08-TYPE="common" CASE="plain"><REF ENTITY="0" MENTION="?" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"></REF>sister</REFEX>
<REFEX ENTITY="1" REG08-TYPE="empty" CASE="no_case">_</REFEX>
<REFEX ENTITY="1" REG08-TYPE="name" CASE="plain">Edda</REFEX>
<REFEX ENTITY="1" REG08-TYPE="pronoun" CASE="nominative">she</REFEX>
</ALT-REFEX>
</GREC-ITEM>
