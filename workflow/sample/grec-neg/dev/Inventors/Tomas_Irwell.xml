<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE GREC-ITEM SYSTEM "genchal09-grec.dtd">
<!-- Sample data. Everything in it is invented. -->
<GREC-ITEM>
<TEXT ID="8">
<TITLE>Tomas Irwell</TITLE>
<PARAGRAPH>
<REF ENTITY="0" MENTION="1" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Tomas Irwell</REFEX></REF>
 is an inventor. 
<REF ENTITY="0" MENTION="2" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"><REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="genitive">his</REFEX></REF>
 loom was built by 
<REF ENTITY="1" MENTION="1" SEMCAT="person" SYNCAT="np" SYNFUNC="obj"><REFEX ENTITY="1" REG08-TYPE="common" CASE="plain"><REF ENTITY="0" MENTION="3" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"><REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="genitive">his</REFEX></REF>sister</REFEX></REF>
.</PARAGRAPH>
<PARAGRAPH>Later 
<REF ENTITY="0" MENTION="4" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Irwell</REFEX></REF>
 sold the patent to 
<REF ENTITY="1" MENTION="2" SEMCAT="person" SYNCAT="np" SYNFUNC="obj"><REFEX ENTITY="1" REG08-TYPE="name" CASE="plain">Edda</REFEX></REF>
, and 
<REF ENTITY="1" MENTION="3" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="1" REG08-TYPE="pronoun" CASE="nominative">she</REFEX></REF>
 grew rich.</PARAGRAPH>
</TEXT>
<ALT-REFEX>
<REFEX ENTITY="0" REG08-TYPE="empty" CASE="no_case">_</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="genitive">Irwell's</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Tomas Irwell</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Irwell</REFEX>
<REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="genitive">his</REFEX>
<REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="nominative">he</REFEX>
<REFEX ENTITY="1" REG08-TYPE="common" CASE="plain"><REF ENTITY="0" MENTION="?" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"></REF>sister</REFEX>
<REFEX ENTITY="1" REG08-TYPE="empty" CASE="no_case">_</REFEX>
<REFEX ENTITY="1" REG08-TYPE="name" CASE="plain">Edda</REFEX>
<REFEX ENTITY="1" REG08-TYPE="pronoun" CASE="nominative">she</REFEX>
</ALT-REFEX>
</GREC-ITEM>
