"""The labelling configuration that the exported tasks fit."""

from esglean.taxonomy import KINDS

TEXT, ANSWER, KIND, NOTE = "passage", "answer", "kind", "note"
CHOICES = {"accept": "Yes", "reject": "No"}

_KINDS = "\n".join(f'    <Choice value="{kind}"/>' for kind in KINDS)
XML = f"""\
<View>
  <Header value="$place" size="5"/>
  <View style="color: gray"><Text name="text_before" value="$before"/></View>
  <View style="font-weight: bold"><Text name="{TEXT}" value="$text"/></View>
  <View style="color: gray"><Text name="text_after" value="$after"/></View>
  <Header value="$question"/>
  <Text name="meaning" value="$topic_description"/>
  <Choices name="{ANSWER}" toName="{TEXT}" choice="single-radio" showInline="true" required="true">
    <Choice value="{CHOICES["accept"]}"/>
    <Choice value="{CHOICES["reject"]}"/>
  </Choices>
  <Header value="Kind (optional)" size="5"/>
  <Choices name="{KIND}" toName="{TEXT}" choice="single" showInline="true">
{_KINDS}
  </Choices>
  <TextArea name="{NOTE}" toName="{TEXT}" placeholder="Note" editable="true" maxSubmissions="1"/>
</View>
"""
