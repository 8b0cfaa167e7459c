<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en">
<lexelt item="bank.n">
<instance id="bank.n.001">
<answer instance="bank.n.001" senseid="row"/>
<context>
Behind the guard's desk was a <head>bank</head> of grey lockers, each with a number stencilled on the door.
</context>
</instance>
<instance id="bank.n.002">
<answer instance="bank.n.002" senseid="shore"/>
<context>
Willows grow along both <head>banks</head> of the stream, and their roots hold the soil in place.
</context>
</instance>
<instance id="bank.n.003">
<answer instance="bank.n.003" senseid="finance"/>
<context>
Two masked men robbed the <head>bank</head> shortly after it opened and escaped on a stolen motorcycle.
</context>
</instance>
<instance id="bank.n.004">
<answer instance="bank.n.004" senseid="finance"/>
<context>
If we miss one more mortgage payment, the <head>bank</head> is going to take the house.
</context>
</instance>
<instance id="bank.n.005">
<answer instance="bank.n.005" senseid="store"/>
<context>
Seed <head>banks</head> store collections of wild plants that breeders may one day need for research.
</context>
</instance>
<instance id="bank.n.006">
<answer instance="bank.n.006" senseid="shore"/>
<context>
His wallet, still full of cash, was found among the reeds on the canal <head>bank</head>.
</context>
</instance>
<instance id="bank.n.007">
<answer instance="bank.n.007" senseid="store"/>
<context>
The local food <head>bank</head> handed out twice as many parcels this winter as last.
</context>
</instance>
<instance id="bank.n.008">
<answer instance="bank.n.008" senseid="finance"/>
<context>
Thieves who obtain your <head>bank</head> details can empty an account in a matter of minutes.
</context>
</instance>
<instance id="bank.n.009">
<answer instance="bank.n.009" senseid="shore"/>
<context>
After three days of heavy rain the river burst its <head>banks</head> and flooded the lower town.
</context>
</instance>
<instance id="bank.n.010">
<answer instance="bank.n.010" senseid="finance"/>
<context>
My card was frozen because the <head>bank</head> thought that buying a canoe looked like fraud.
</context>
</instance>
<instance id="bank.n.011">
<answer instance="bank.n.011" senseid="shore"/>
<context>
Early farmers settled on the <head>banks</head> of the Nile, where each flood left a layer of fertile mud.
</context>
</instance>
<instance id="bank.n.012">
<answer instance="bank.n.012" senseid="finance"/>
<context>
The <head>bank</head> reserves the right to vary the rate of interest on thirty days' written notice.
</context>
</instance>
<instance id="bank.n.013">
<answer instance="bank.n.013" senseid="row"/>
<context>
Huge <head>banks</head> of speakers stood on either side of the stage, humming faintly.
</context>
</instance>
<instance id="bank.n.014">
<answer instance="bank.n.014" senseid="finance"/>
<context>
Regulators want <head>banks</head> to hold more capital against loans that may never be repaid.
</context>
</instance>
<instance id="bank.n.015">
<answer instance="bank.n.015" senseid="finance"/>
<context>
Police are still looking for the driver of the car used in Tuesday's <head>bank</head> robbery.
</context>
</instance>
<instance id="bank.n.016">
<answer instance="bank.n.016" senseid="store"/>
<context>
Hospitals are appealing for donors because the blood <head>bank</head> has only two days' supply left.
</context>
</instance>
<instance id="bank.n.017">
<answer instance="bank.n.017" senseid="row"/>
<context>
The pilot glanced up at the <head>bank</head> of dials and switches above her head.
</context>
</instance>
<instance id="bank.n.018">
<answer instance="bank.n.018" senseid="store"/>
<context>
I volunteer at the food <head>bank</head> on Fridays, mostly sorting tins and packets of pasta.
</context>
</instance>
<instance id="bank.n.019">
<answer instance="bank.n.019" senseid="finance"/>
<context>
After the river flooded their shop twice, no <head>bank</head> would give them a loan to rebuild it.
</context>
</instance>
<instance id="bank.n.020">
<answer instance="bank.n.020" senseid="store"/>
<context>
Each test is drawn at random from a <head>bank</head> of six hundred questions.
</context>
</instance>
<instance id="bank.n.021">
<answer instance="bank.n.021" senseid="finance"/>
<context>
He resigned as governor of the central <head>bank</head> after a public quarrel with the finance minister.
</context>
</instance>
<instance id="bank.n.022">
<answer instance="bank.n.022" senseid="finance"/>
<context>
The deeds and her grandmother's rings lay in a vault at the <head>bank</head>, untouched since the war.
</context>
</instance>
<instance id="bank.n.023">
<answer instance="bank.n.023" senseid="shore"/>
<context>
Otters dig their dens in the river <head>bank</head>, often with an entrance hidden below the water.
</context>
</instance>
<instance id="bank.n.024">
<answer instance="bank.n.024" senseid="shore"/>
<context>
He scrambled up the muddy <head>bank</head> with one boot missing and his rod still in his hand.
</context>
</instance>
<instance id="bank.n.025">
<answer instance="bank.n.025" senseid="finance"/>
<context>
Is the <head>bank</head> open on Saturday mornings, or do I have to go in my lunch hour?
</context>
</instance>
<instance id="bank.n.026">
<answer instance="bank.n.026" senseid="shore"/>
<context>
Crowds lined the <head>banks</head> to cheer as the two crews swept under the bridge.
</context>
</instance>
<instance id="bank.n.027">
<answer instance="bank.n.027" senseid="finance"/>
<context>
Shares in the troubled <head>bank</head> sank by a fifth as customers queued to withdraw their deposits.
</context>
</instance>
<instance id="bank.n.028">
<answer instance="bank.n.028" senseid="store"/>
<context>
Anyone who is healthy and over seventeen can donate to the hospital's blood <head>bank</head>.
</context>
</instance>
<instance id="bank.n.029">
<answer instance="bank.n.029" senseid="row"/>
<context>
Solar panels on the roof charge a <head>bank</head> of batteries in the cellar.
</context>
</instance>
<instance id="bank.n.030">
<answer instance="bank.n.030" senseid="store"/>
<context>
Donations of soap and nappies are as welcome at the <head>bank</head> as donations of food.
</context>
</instance>
<instance id="bank.n.031">
<answer instance="bank.n.031" senseid="shore"/>
<context>
Crocodiles lay on the muddy <head>banks</head> of the river, taking no notice of our boat.
</context>
</instance>
<instance id="bank.n.032">
<answer instance="bank.n.032" senseid="finance"/>
<context>
Ask your <head>bank</head> whether it will lend you the money before you make an offer on the flat.
</context>
</instance>
<instance id="bank.n.033">
<answer instance="bank.n.033" senseid="finance"/>
<context>
A consortium of foreign <head>banks</head> has agreed to finance the new bridge across the river.
</context>
</instance>
<instance id="bank.n.034">
<answer instance="bank.n.034" senseid="store"/>
<context>
The supermarket donates unsold bread and vegetables to a food <head>bank</head> every evening.
</context>
</instance>
<instance id="bank.n.035">
<answer instance="bank.n.035" senseid="finance"/>
<context>
The company owes its <head>banks</head> nearly ninety million in loans and has until June to repay them.
</context>
</instance>
<instance id="bank.n.036">
<answer instance="bank.n.036" senseid="shore"/>
<context>
Cattle coming down to the stream for water have trampled the <head>bank</head> into a steep, muddy slope.
</context>
</instance>
<instance id="bank.n.037">
<answer instance="bank.n.037" senseid="row"/>
<context>
All day the traders sat hunched before <head>banks</head> of monitors, watching their money disappear.
</context>
</instance>
<instance id="bank.n.038">
<answer instance="bank.n.038" senseid="finance"/>
<context>
The government spent billions rescuing <head>banks</head> that were judged too big to fail.
</context>
</instance>
<instance id="bank.n.039">
<answer instance="bank.n.039" senseid="finance"/>
<context>
Please enclose a recent <head>bank</head> statement or gas bill as proof of your address.
</context>
</instance>
<instance id="bank.n.040">
<answer instance="bank.n.040" senseid="row"/>
<context>
Visitors should cross the lobby and take the second <head>bank</head> of lifts to the ninth floor.
</context>
</instance>
<instance id="bank.n.041">
<answer instance="bank.n.041" senseid="finance"/>
<context>
The village has lost its school, its post office and now the last branch of any <head>bank</head>.
</context>
</instance>
<instance id="bank.n.042">
<answer instance="bank.n.042" senseid="finance"/>
<context>
Your <head>bank</head> will never ask you to read out your password over the telephone.
</context>
</instance>
<instance id="bank.n.043">
<answer instance="bank.n.043" senseid="shore"/>
<context>
We ate our sandwiches on the <head>bank</head> of the river and watched the barges go by.
</context>
</instance>
<instance id="bank.n.044">
<answer instance="bank.n.044" senseid="shore"/>
<context>
The dog shook itself on the <head>bank</head> and soaked every one of us.
</context>
</instance>
<instance id="bank.n.045">
<answer instance="bank.n.045" senseid="row"/>
<context>
A <head>bank</head> of screens on the wall showed every platform in the station.
</context>
</instance>
<instance id="bank.n.046">
<answer instance="bank.n.046" senseid="shore"/>
<context>
I just sat on the grassy <head>bank</head> with my feet in the water and did nothing all afternoon.
</context>
</instance>
<instance id="bank.n.047">
<answer instance="bank.n.047" senseid="finance"/>
<context>
Most <head>banks</head> charge a fee when you use your card to take out cash abroad.
</context>
</instance>
<instance id="bank.n.048">
<answer instance="bank.n.048" senseid="store"/>
<context>
Families who cannot pay their bills are turning to food <head>banks</head> in growing numbers.
</context>
</instance>
<instance id="bank.n.049">
<answer instance="bank.n.049" senseid="shore"/>
<context>
She rowed hard for the opposite <head>bank</head>, but the boat kept drifting towards the weir.
</context>
</instance>
<instance id="bank.n.050">
<answer instance="bank.n.050" senseid="shore"/>
<context>
A heron stood motionless on the far <head>bank</head>, staring into the shallow water.
</context>
</instance>
<instance id="bank.n.051">
<answer instance="bank.n.051" senseid="shore"/>
<context>
Anglers must buy a permit before fishing from either <head>bank</head> of the river below the bridge.
</context>
</instance>
<instance id="bank.n.052">
<answer instance="bank.n.052" senseid="finance"/>
<context>
With hardly any money left in her <head>bank</head> account, she took the first job she was offered.
</context>
</instance>
<instance id="bank.n.053">
<answer instance="bank.n.053" senseid="store"/>
<context>
The surgeon rang the blood <head>bank</head> and asked for four more units at once.
</context>
</instance>
<instance id="bank.n.054">
<answer instance="bank.n.054" senseid="finance"/>
<context>
We switched <head>banks</head> last year, and it was far less trouble than I had feared.
</context>
</instance>
<instance id="bank.n.055">
<answer instance="bank.n.055" senseid="finance"/>
<context>
By the end of the century the family owned two mills, a newspaper and a small private <head>bank</head>.
</context>
</instance>
<instance id="bank.n.056">
<answer instance="bank.n.056" senseid="finance"/>
<context>
Her mother worked at the local branch of the <head>bank</head> and could count money faster than any machine.
</context>
</instance>
<instance id="bank.n.057">
<answer instance="bank.n.057" senseid="shore"/>
<context>
Keep children away from the edge, as the <head>banks</head> are steep and slippery after rain.
</context>
</instance>
<instance id="bank.n.058">
<answer instance="bank.n.058" senseid="finance"/>
<context>
The money should reach your <head>bank</head> account within three working days of our receiving the parcel.
</context>
</instance>
<instance id="bank.n.059">
<answer instance="bank.n.059" senseid="finance"/>
<context>
When credit dried up, the <head>banks</head> stopped lending even to one another.
</context>
</instance>
<instance id="bank.n.060">
<answer instance="bank.n.060" senseid="shore"/>
<context>
Someone threw a rope from the far <head>bank</head>, and between them they hauled the swimmer out of the water.
</context>
</instance>
<instance id="bank.n.061">
<answer instance="bank.n.061" senseid="shore"/>
<context>
The old city stands on the east <head>bank</head>, facing the warehouses across the water.
</context>
</instance>
<instance id="bank.n.062">
<answer instance="bank.n.062" senseid="row"/>
<context>
The first computers filled entire rooms with <head>banks</head> of glowing valves and blinking lights.
</context>
</instance>
<instance id="bank.n.063">
<answer instance="bank.n.063" senseid="store"/>
<context>
Teachers can build their own tests from our growing <head>bank</head> of questions, stored by topic.
</context>
</instance>
<instance id="bank.n.064">
<answer instance="bank.n.064" senseid="finance"/>
<context>
Online <head>banks</head> tend to offer better rates on savings because they have no branches to maintain.
</context>
</instance>
<instance id="bank.n.065">
<answer instance="bank.n.065" senseid="row"/>
<context>
The engineer flicked a whole <head>bank</head> of switches, and the stage lights came on one after another.
</context>
</instance>
</lexelt>
<lexelt item="cell.n">
<instance id="cell.n.001">
<answer instance="cell.n.001" senseid="prison"/>
<context>
Inspectors found three men sharing a <head>cell</head> that had been built for one.
</context>
</instance>
<instance id="cell.n.002">
<answer instance="cell.n.002" senseid="biology"/>
<context>
Plant <head>cells</head> have a rigid wall, which is why a stick of celery snaps.
</context>
</instance>
<instance id="cell.n.003">
<answer instance="cell.n.003" senseid="battery"/>
<context>
If one lithium <head>cell</head> overheats, the fire can spread through the whole battery in seconds.
</context>
</instance>
<instance id="cell.n.004">
<answer instance="cell.n.004" senseid="prison"/>
<context>
The sheriff unlocked the <head>cell</head> and told the pair of them to get out of town.
</context>
</instance>
<instance id="cell.n.005">
<answer instance="cell.n.005" senseid="battery"/>
<context>
The price of solar <head>cells</head> has fallen so far that their electricity is now cheaper than power from coal.
</context>
</instance>
<instance id="cell.n.006">
<answer instance="cell.n.006" senseid="biology"/>
<context>
Patients who received a stem <head>cell</head> transplant lived, on average, three years longer.
</context>
</instance>
<instance id="cell.n.007">
<answer instance="cell.n.007" senseid="biology"/>
<context>
A mutation in this gene allows <head>cells</head> to grow and divide without any control.
</context>
</instance>
<instance id="cell.n.008">
<answer instance="cell.n.008" senseid="battery"/>
<context>
The bus is powered by a hydrogen fuel <head>cell</head> and gives off nothing but steam.
</context>
</instance>
<instance id="cell.n.009">
<answer instance="cell.n.009" senseid="biology"/>
<context>
The biopsy found no cancer <head>cells</head> in the tissue, but they want me back for more tests next month.
</context>
</instance>
<instance id="cell.n.010">
<answer instance="cell.n.010" senseid="biology"/>
<context>
White blood <head>cells</head> act as the body's guards, trapping bacteria and viruses before they can spread.
</context>
</instance>
<instance id="cell.n.011">
<answer instance="cell.n.011" senseid="biology"/>
<context>
Nerve <head>cells</head> carry signals from the brain to every muscle in the body.
</context>
</instance>
<instance id="cell.n.012">
<answer instance="cell.n.012" senseid="biology"/>
<context>
Expression of the protein was three times higher in infected <head>cells</head> than in controls.
</context>
</instance>
<instance id="cell.n.013">
<answer instance="cell.n.013" senseid="table"/>
<context>
Fill the grid so that every <head>cell</head> holds a digit and no row or column repeats one.
</context>
</instance>
<instance id="cell.n.014">
<answer instance="cell.n.014" senseid="prison"/>
<context>
After thirty years in a <head>cell</head>, he found that he could not sleep with the door open.
</context>
</instance>
<instance id="cell.n.015">
<answer instance="cell.n.015" senseid="prison"/>
<context>
The two inmates escaped by digging through the floor of their <head>cell</head> with spoons.
</context>
</instance>
<instance id="cell.n.016">
<answer instance="cell.n.016" senseid="biology"/>
<context>
Insulin is made by clusters of specialised <head>cells</head> scattered through the pancreas.
</context>
</instance>
<instance id="cell.n.017">
<answer instance="cell.n.017" senseid="biology"/>
<context>
Funding for stem <head>cell</head> research became a bitter issue during the election campaign.
</context>
</instance>
<instance id="cell.n.018">
<answer instance="cell.n.018" senseid="biology"/>
<context>
I think I lost a few brain <head>cells</head> just sitting through that film.
</context>
</instance>
<instance id="cell.n.019">
<answer instance="cell.n.019" senseid="battery"/>
<context>
Solar <head>cells</head> on the roof generate enough electricity to heat all our water.
</context>
</instance>
<instance id="cell.n.020">
<answer instance="cell.n.020" senseid="table"/>
<context>
Why does the spreadsheet turn my phone number into a date whenever I type it in this <head>cell</head>?
</context>
</instance>
<instance id="cell.n.021">
<answer instance="cell.n.021" senseid="biology"/>
<context>
Yeast <head>cells</head> feed on the sugar in the dough and give off carbon dioxide.
</context>
</instance>
<instance id="cell.n.022">
<answer instance="cell.n.022" senseid="biology"/>
<context>
Under the microscope the onion <head>cells</head> looked like bricks in a badly built wall.
</context>
</instance>
<instance id="cell.n.023">
<answer instance="cell.n.023" senseid="table"/>
<context>
Select the <head>cells</head> in the first column of the table, then click Borders on the Format menu.
</context>
</instance>
<instance id="cell.n.024">
<answer instance="cell.n.024" senseid="battery"/>
<context>
The new solar <head>cell</head> converts almost a third of the sunlight that strikes it into power.
</context>
</instance>
<instance id="cell.n.025">
<answer instance="cell.n.025" senseid="biology"/>
<context>
Mitochondria supply the energy that a human <head>cell</head> needs to grow, divide and make proteins.
</context>
</instance>
<instance id="cell.n.026">
<answer instance="cell.n.026" senseid="table"/>
<context>
If the text is too long for the <head>cell</head>, widen the column or turn on wrapping.
</context>
</instance>
<instance id="cell.n.027">
<answer instance="cell.n.027" senseid="biology"/>
<context>
She has spent twenty years studying how <head>cells</head> in an embryo know what to become.
</context>
</instance>
<instance id="cell.n.028">
<answer instance="cell.n.028" senseid="prison"/>
<context>
Traces of blood on the <head>cell</head> wall were sent to the laboratory for DNA tests.
</context>
</instance>
<instance id="cell.n.029">
<answer instance="cell.n.029" senseid="prison"/>
<context>
She wrote most of the novel in a prison <head>cell</head>, on paper smuggled in by her lawyer.
</context>
</instance>
<instance id="cell.n.030">
<answer instance="cell.n.030" senseid="battery"/>
<context>
Never try to charge a lithium battery if any of its <head>cells</head> is swollen, dented or leaking.
</context>
</instance>
<instance id="cell.n.031">
<answer instance="cell.n.031" senseid="biology"/>
<context>
When plant tissue freezes, ice crystals burst the <head>cell</head> walls, which is why thawed strawberries turn to mush.
</context>
</instance>
<instance id="cell.n.032">
<answer instance="cell.n.032" senseid="prison"/>
<context>
His <head>cell</head> measured six feet by nine and contained a bed, a bucket and nothing else.
</context>
</instance>
<instance id="cell.n.033">
<answer instance="cell.n.033" senseid="biology"/>
<context>
Researchers have turned stem <head>cells</head> into beating heart muscle in a laboratory dish.
</context>
</instance>
<instance id="cell.n.034">
<answer instance="cell.n.034" senseid="biology"/>
<context>
The new drug kills cancer <head>cells</head> while leaving most healthy tissue unharmed.
</context>
</instance>
<instance id="cell.n.035">
<answer instance="cell.n.035" senseid="battery"/>
<context>
The factory will produce enough battery <head>cells</head> for half a million electric cars a year.
</context>
</instance>
<instance id="cell.n.036">
<answer instance="cell.n.036" senseid="biology"/>
<context>
The virus attaches to a protein on the <head>cell</head> membrane and then slips inside.
</context>
</instance>
<instance id="cell.n.037">
<answer instance="cell.n.037" senseid="battery"/>
<context>
The fuel <head>cell</head> goes on producing electricity for as long as it is supplied with hydrogen.
</context>
</instance>
<instance id="cell.n.038">
<answer instance="cell.n.038" senseid="prison"/>
<context>
He spent the night in a police <head>cell</head> and was released without charge in the morning.
</context>
</instance>
<instance id="cell.n.039">
<answer instance="cell.n.039" senseid="battery"/>
<context>
Lithium <head>cells</head> lose about a fifth of their capacity once the battery has been charged a thousand times.
</context>
</instance>
<instance id="cell.n.040">
<answer instance="cell.n.040" senseid="biology"/>
<context>
The <head>cells</head> were washed twice, stained, and incubated overnight at body temperature.
</context>
</instance>
<instance id="cell.n.041">
<answer instance="cell.n.041" senseid="biology"/>
<context>
This cream claims to remove dead skin <head>cells</head> and leave your face glowing.
</context>
</instance>
<instance id="cell.n.042">
<answer instance="cell.n.042" senseid="table"/>
<context>
Each <head>cell</head> of the table shows the number of patients in that age group.
</context>
</instance>
<instance id="cell.n.043">
<answer instance="cell.n.043" senseid="prison"/>
<context>
Prisoners are locked in their <head>cells</head> for up to twenty-three hours a day.
</context>
</instance>
<instance id="cell.n.044">
<answer instance="cell.n.044" senseid="table"/>
<context>
The formula in <head>cell</head> B7 adds up all the values in the column above it.
</context>
</instance>
<instance id="cell.n.045">
<answer instance="cell.n.045" senseid="table"/>
<context>
You can lock individual <head>cells</head> in a spreadsheet so that nobody changes a formula by accident.
</context>
</instance>
<instance id="cell.n.046">
<answer instance="cell.n.046" senseid="prison"/>
<context>
Through the bars of her <head>cell</head> she could see one branch of a plum tree.
</context>
</instance>
<instance id="cell.n.047">
<answer instance="cell.n.047" senseid="prison"/>
<context>
The guard slammed the <head>cell</head> door and walked off down the corridor, whistling.
</context>
</instance>
<instance id="cell.n.048">
<answer instance="cell.n.048" senseid="prison"/>
<context>
An inquest heard that guards found the prisoner dead in his <head>cell</head> a week before the trial.
</context>
</instance>
<instance id="cell.n.049">
<answer instance="cell.n.049" senseid="table"/>
<context>
Empty <head>cells</head> in the table mean that no data were available for that year.
</context>
</instance>
<instance id="cell.n.050">
<answer instance="cell.n.050" senseid="table"/>
<context>
The macro checks the value of every <head>cell</head>, row by row, which is why the spreadsheet is so slow.
</context>
</instance>
<instance id="cell.n.051">
<answer instance="cell.n.051" senseid="prison"/>
<context>
If you carry on like this, my lad, you will end up in a prison <head>cell</head>.
</context>
</instance>
<instance id="cell.n.052">
<answer instance="cell.n.052" senseid="battery"/>
<context>
A car battery consists of six <head>cells</head>, each producing about two volts.
</context>
</instance>
<instance id="cell.n.053">
<answer instance="cell.n.053" senseid="biology"/>
<context>
Light falling on <head>cells</head> at the back of the eye is converted into messages for the brain.
</context>
</instance>
<instance id="cell.n.054">
<answer instance="cell.n.054" senseid="prison"/>
<context>
The power failed at midnight, leaving guards and prisoners in the <head>cell</head> block in total darkness.
</context>
</instance>
<instance id="cell.n.055">
<answer instance="cell.n.055" senseid="biology"/>
<context>
Loud noise damages the tiny hair <head>cells</head> of the inner ear, and they never grow back.
</context>
</instance>
<instance id="cell.n.056">
<answer instance="cell.n.056" senseid="battery"/>
<context>
In a fuel <head>cell</head>, hydrogen and oxygen are kept apart by a thin membrane.
</context>
</instance>
<instance id="cell.n.057">
<answer instance="cell.n.057" senseid="biology"/>
<context>
Each <head>cell</head> in the body contains the same genes, yet only some of them are switched on.
</context>
</instance>
<instance id="cell.n.058">
<answer instance="cell.n.058" senseid="biology"/>
<context>
Every human body begins as a single <head>cell</head>, which divides within a day or so.
</context>
</instance>
<instance id="cell.n.059">
<answer instance="cell.n.059" senseid="biology"/>
<context>
Without a supply of oxygen, brain <head>cells</head> begin to die within about five minutes.
</context>
</instance>
<instance id="cell.n.060">
<answer instance="cell.n.060" senseid="biology"/>
<context>
He felt, in every <head>cell</head> of his body, that he had made the wrong choice.
</context>
</instance>
<instance id="cell.n.061">
<answer instance="cell.n.061" senseid="biology"/>
<context>
Once the tumour <head>cells</head> escape into the blood, the disease becomes much harder to treat.
</context>
</instance>
<instance id="cell.n.062">
<answer instance="cell.n.062" senseid="prison"/>
<context>
A prisoner may be confined to a punishment <head>cell</head> only on the written order of the governor.
</context>
</instance>
<instance id="cell.n.063">
<answer instance="cell.n.063" senseid="biology"/>
<context>
The parasite hides inside liver <head>cells</head> for a week or more before any fever appears.
</context>
</instance>
<instance id="cell.n.064">
<answer instance="cell.n.064" senseid="biology"/>
<context>
Her white blood <head>cell</head> count was so low that the doctors postponed the treatment.
</context>
</instance>
<instance id="cell.n.065">
<answer instance="cell.n.065" senseid="prison"/>
<context>
At dawn the guards led the deposed king from his <head>cell</head>, and he was never seen again.
</context>
</instance>
</lexelt>
<lexelt item="run.v">
<instance id="run.v.001">
<answer instance="run.v.001" senseid="move"/>
<context>
She is <head>running</head> a half marathon in May to raise money for the hospital.
</context>
</instance>
<instance id="run.v.002">
<answer instance="run.v.002" senseid="move"/>
<context>
The horse <head>ran</head> well for the first mile but tired badly on the hill.
</context>
</instance>
<instance id="run.v.003">
<answer instance="run.v.003" senseid="move"/>
<context>
A cheetah can <head>run</head> faster than any racehorse, but it tires after a quarter of a mile.
</context>
</instance>
<instance id="run.v.004">
<answer instance="run.v.004" senseid="move"/>
<context>
I try to <head>run</head> five miles before breakfast, though lately it has been more like two.
</context>
</instance>
<instance id="run.v.005">
<answer instance="run.v.005" senseid="flow"/>
<context>
If you load the brush too heavily, the paint will <head>run</head> down the wall.
</context>
</instance>
<instance id="run.v.006">
<answer instance="run.v.006" senseid="flow"/>
<context>
The bath overflowed, and water <head>ran</head> down the wall and dripped through the ceiling below.
</context>
</instance>
<instance id="run.v.007">
<answer instance="run.v.007" senseid="operate"/>
<context>
We <head>ran</head> the program a thousand times on the university's computer, with different data each time.
</context>
</instance>
<instance id="run.v.008">
<answer instance="run.v.008" senseid="manage"/>
<context>
She was hired to <head>run</head> the sales department and had doubled its profits within a year.
</context>
</instance>
<instance id="run.v.009">
<answer instance="run.v.009" senseid="move"/>
<context>
You should be able to hold a conversation while you <head>run</head>; if you can't, slow down.
</context>
</instance>
<instance id="run.v.010">
<answer instance="run.v.010" senseid="move"/>
<context>
If a strange dog comes at you in the park, stand still and do not <head>run</head> away.
</context>
</instance>
<instance id="run.v.011">
<answer instance="run.v.011" senseid="manage"/>
<context>
Between raising four children and <head>running</head> the family farm, she had little time to paint.
</context>
</instance>
<instance id="run.v.012">
<answer instance="run.v.012" senseid="flow"/>
<context>
Pierce the thigh with a skewer and check that the juices <head>run</head> clear.
</context>
</instance>
<instance id="run.v.013">
<answer instance="run.v.013" senseid="move"/>
<context>
They <head>ran</head> through the rain to the car, laughing and out of breath.
</context>
</instance>
<instance id="run.v.014">
<answer instance="run.v.014" senseid="move"/>
<context>
We had to <head>run</head> for the bus, and I dropped my gloves on the way.
</context>
</instance>
<instance id="run.v.015">
<answer instance="run.v.015" senseid="manage"/>
<context>
Who is going to <head>run</head> the farm when your father finally retires?
</context>
</instance>
<instance id="run.v.016">
<answer instance="run.v.016" senseid="operate"/>
<context>
He left the engine <head>running</head> while he went in to buy a newspaper.
</context>
</instance>
<instance id="run.v.017">
<answer instance="run.v.017" senseid="manage"/>
<context>
The company has been so badly <head>run</head> that it cannot pay its own staff.
</context>
</instance>
<instance id="run.v.018">
<answer instance="run.v.018" senseid="move"/>
<context>
She <head>ran</head> the last lap with a torn muscle and still won the race.
</context>
</instance>
<instance id="run.v.019">
<answer instance="run.v.019" senseid="move"/>
<context>
Boys were <head>running</head> around the field, shouting, with a dog close behind them.
</context>
</instance>
<instance id="run.v.020">
<answer instance="run.v.020" senseid="flow"/>
<context>
Don't leave the tap <head>running</head> while you brush your teeth; it wastes water.
</context>
</instance>
<instance id="run.v.021">
<answer instance="run.v.021" senseid="move"/>
<context>
The winger <head>ran</head> half the length of the field, too fast for anyone to catch him.
</context>
</instance>
<instance id="run.v.022">
<answer instance="run.v.022" senseid="flow"/>
<context>
Blood and sweat <head>ran</head> down his face and dripped onto his white shirt.
</context>
</instance>
<instance id="run.v.023">
<answer instance="run.v.023" senseid="operate"/>
<context>
My old computer <head>runs</head> so slowly since the software update that I make tea while it starts.
</context>
</instance>
<instance id="run.v.024">
<answer instance="run.v.024" senseid="manage"/>
<context>
Critics say that the ministers are not fit to <head>run</head> the country.
</context>
</instance>
<instance id="run.v.025">
<answer instance="run.v.025" senseid="move"/>
<context>
Soldiers were <head>running</head> across the street towards the bridge, shouting at everyone to get away.
</context>
</instance>
<instance id="run.v.026">
<answer instance="run.v.026" senseid="operate"/>
<context>
This code <head>runs</head> twice as fast once the data fit in memory.
</context>
</instance>
<instance id="run.v.027">
<answer instance="run.v.027" senseid="manage"/>
<context>
She <head>runs</head> the company from a spare bedroom and employs eleven people.
</context>
</instance>
<instance id="run.v.028">
<answer instance="run.v.028" senseid="flow"/>
<context>
In spring, melted snow <head>runs</head> down the mountain and fills the lake.
</context>
</instance>
<instance id="run.v.029">
<answer instance="run.v.029" senseid="move"/>
<context>
My knees hurt if I <head>run</head> on the road, so I keep to the park.
</context>
</instance>
<instance id="run.v.030">
<answer instance="run.v.030" senseid="move"/>
<context>
Witnesses saw a man in a grey jacket <head>running</head> away from the shop.
</context>
</instance>
<instance id="run.v.031">
<answer instance="run.v.031" senseid="move"/>
<context>
The boy turned and <head>ran</head> as fast as his legs would carry him.
</context>
</instance>
<instance id="run.v.032">
<answer instance="run.v.032" senseid="manage"/>
<context>
The two sisters have been <head>running</head> the family business since their mother died.
</context>
</instance>
<instance id="run.v.033">
<answer instance="run.v.033" senseid="flow"/>
<context>
Rain water <head>runs</head> off the roof into a barrel that we use for the garden.
</context>
</instance>
<instance id="run.v.034">
<answer instance="run.v.034" senseid="operate"/>
<context>
The program <head>ran</head> on the server for nine hours and then crashed with a memory error.
</context>
</instance>
<instance id="run.v.035">
<answer instance="run.v.035" senseid="move"/>
<context>
The thief grabbed my laptop and <head>ran</head> off down an alley behind the station.
</context>
</instance>
<instance id="run.v.036">
<answer instance="run.v.036" senseid="operate"/>
<context>
Can you hear whether the fridge is still <head>running</head>, or has the fuse gone again?
</context>
</instance>
<instance id="run.v.037">
<answer instance="run.v.037" senseid="operate"/>
<context>
The system <head>runs</head> a full backup automatically every night at two o'clock.
</context>
</instance>
<instance id="run.v.038">
<answer instance="run.v.038" senseid="manage"/>
<context>
The night shelter is <head>run</head> by volunteers and depends entirely on donations.
</context>
</instance>
<instance id="run.v.039">
<answer instance="run.v.039" senseid="move"/>
<context>
She <head>ran</head> down the stairs and out into the street without stopping for her coat.
</context>
</instance>
<instance id="run.v.040">
<answer instance="run.v.040" senseid="operate"/>
<context>
<head>Run</head> the installer again and restart your computer when it has finished.
</context>
</instance>
<instance id="run.v.041">
<answer instance="run.v.041" senseid="move"/>
<context>
Somebody <head>run</head> and fetch a doctor, and tell him to be quick about it!
</context>
</instance>
<instance id="run.v.042">
<answer instance="run.v.042" senseid="operate"/>
<context>
These buses <head>run</head> on electricity and are charged overnight at the depot.
</context>
</instance>
<instance id="run.v.043">
<answer instance="run.v.043" senseid="flow"/>
<context>
Rinse the rice well in a sieve until the water <head>runs</head> clear.
</context>
</instance>
<instance id="run.v.044">
<answer instance="run.v.044" senseid="move"/>
<context>
When the alarm went off, the manager and all her staff <head>ran</head> for the door.
</context>
</instance>
<instance id="run.v.045">
<answer instance="run.v.045" senseid="manage"/>
<context>
The village shop is <head>run</head> by a retired couple with the help of a few volunteers.
</context>
</instance>
<instance id="run.v.046">
<answer instance="run.v.046" senseid="manage"/>
<context>
Our charity <head>runs</head> a training programme for young people who have left school early.
</context>
</instance>
<instance id="run.v.047">
<answer instance="run.v.047" senseid="flow"/>
<context>
The wind was so cold that tears were <head>running</head> down my face and dripping off my chin.
</context>
</instance>
<instance id="run.v.048">
<answer instance="run.v.048" senseid="operate"/>
<context>
The same program has <head>run</head> on that computer since before I was born, and nobody dares to touch it.
</context>
</instance>
<instance id="run.v.049">
<answer instance="run.v.049" senseid="manage"/>
<context>
Voters are split over whether the state should own and <head>run</head> the railways.
</context>
</instance>
<instance id="run.v.050">
<answer instance="run.v.050" senseid="operate"/>
<context>
The engine can <head>run</head> for twelve hours on a single tank of fuel.
</context>
</instance>
<instance id="run.v.051">
<answer instance="run.v.051" senseid="flow"/>
<context>
A little stream of clear water <head>ran</head> past the cottage to join the river in the valley.
</context>
</instance>
<instance id="run.v.052">
<answer instance="run.v.052" senseid="move"/>
<context>
The dog <head>ran</head> up to me with a stick twice its own length.
</context>
</instance>
<instance id="run.v.053">
<answer instance="run.v.053" senseid="move"/>
<context>
A mouse <head>ran</head> across the kitchen floor and vanished behind the cooker.
</context>
</instance>
<instance id="run.v.054">
<answer instance="run.v.054" senseid="manage"/>
<context>
He <head>ran</head> the hotel like a warship, and none of the staff lasted long.
</context>
</instance>
<instance id="run.v.055">
<answer instance="run.v.055" senseid="operate"/>
<context>
The machines have been <head>running</head> day and night, and the electricity bill is enormous.
</context>
</instance>
<instance id="run.v.056">
<answer instance="run.v.056" senseid="move"/>
<context>
Only a handful of athletes have ever <head>run</head> the distance in under four minutes on this track.
</context>
</instance>
<instance id="run.v.057">
<answer instance="run.v.057" senseid="manage"/>
<context>
A former marathon champion now <head>runs</head> the sports shop on the corner.
</context>
</instance>
<instance id="run.v.058">
<answer instance="run.v.058" senseid="manage"/>
<context>
A private firm won the contract to <head>run</head> the prison for ten years.
</context>
</instance>
<instance id="run.v.059">
<answer instance="run.v.059" senseid="operate"/>
<context>
Never open the cover or reach inside while the machine is <head>running</head>.
</context>
</instance>
<instance id="run.v.060">
<answer instance="run.v.060" senseid="manage"/>
<context>
The man accused of <head>running</head> the smuggling ring was arrested at the airport.
</context>
</instance>
<instance id="run.v.061">
<answer instance="run.v.061" senseid="manage"/>
<context>
He has no idea how to <head>run</head> a business, and his staff know it.
</context>
</instance>
<instance id="run.v.062">
<answer instance="run.v.062" senseid="flow"/>
<context>
Oil was <head>running</head> out of the engine and forming a puddle on the garage floor.
</context>
</instance>
<instance id="run.v.063">
<answer instance="run.v.063" senseid="move"/>
<context>
The children <head>ran</head> races up and down the street until they were out of breath.
</context>
</instance>
<instance id="run.v.064">
<answer instance="run.v.064" senseid="move"/>
<context>
He <head>ran</head> his first marathon at sixty and finished in just under five hours.
</context>
</instance>
<instance id="run.v.065">
<answer instance="run.v.065" senseid="operate"/>
<context>
It is cheaper to <head>run</head> the washing machine at night, when electricity costs less.
</context>
</instance>
</lexelt>
<lexelt item="sharp.a">
<instance id="sharp.a.001">
<answer instance="sharp.a.001" senseid="sudden"/>
<context>
Shares suffered their <head>sharpest</head> fall in a decade after the bank's announcement.
</context>
</instance>
<instance id="sharp.a.002">
<answer instance="sharp.a.002" senseid="sudden"/>
<context>
Oil prices staged a <head>sharp</head> recovery on Monday after weeks of losses.
</context>
</instance>
<instance id="sharp.a.003">
<answer instance="sharp.a.003" senseid="clever"/>
<context>
Some of the <head>sharpest</head> minds in the country worked on breaking the code.
</context>
</instance>
<instance id="sharp.a.004">
<answer instance="sharp.a.004" senseid="sudden"/>
<context>
The government expects a <head>sharp</head> fall in spending on roads and housing next year.
</context>
</instance>
<instance id="sharp.a.005">
<answer instance="sharp.a.005" senseid="cutting"/>
<context>
Each soldier cut a wooden stake and trimmed it to a <head>sharp</head> point with his knife.
</context>
</instance>
<instance id="sharp.a.006">
<answer instance="sharp.a.006" senseid="harsh"/>
<context>
I'm sorry I was so <head>sharp</head> with you this morning; I was tired and angry and spoke without thinking.
</context>
</instance>
<instance id="sharp.a.007">
<answer instance="sharp.a.007" senseid="cutting"/>
<context>
The puppy's <head>sharp</head> little teeth had made short work of my slipper.
</context>
</instance>
<instance id="sharp.a.008">
<answer instance="sharp.a.008" senseid="clever"/>
<context>
Thanks to a reader with a <head>sharp</head> eye, who spotted our mistake, we have corrected last week's puzzle.
</context>
</instance>
<instance id="sharp.a.009">
<answer instance="sharp.a.009" senseid="sudden"/>
<context>
The vaccine brought about a <head>sharp</head> decline in the number of cases within a year.
</context>
</instance>
<instance id="sharp.a.010">
<answer instance="sharp.a.010" senseid="clever"/>
<context>
You have to be pretty <head>sharp</head> to beat my niece at cards.
</context>
</instance>
<instance id="sharp.a.011">
<answer instance="sharp.a.011" senseid="cutting"/>
<context>
The thorns are as <head>sharp</head> as needles and will cut your hands even through gloves.
</context>
</instance>
<instance id="sharp.a.012">
<answer instance="sharp.a.012" senseid="clever"/>
<context>
A <head>sharp</head> young lawyer would have noticed the mistake in the contract at once.
</context>
</instance>
<instance id="sharp.a.013">
<answer instance="sharp.a.013" senseid="harsh"/>
<context>
They exchanged a few <head>sharp</head> words in the corridor and have not spoken since.
</context>
</instance>
<instance id="sharp.a.014">
<answer instance="sharp.a.014" senseid="harsh"/>
<context>
After a <head>sharp</head> exchange of words with the referee, the angry coach was ordered off the field.
</context>
</instance>
<instance id="sharp.a.015">
<answer instance="sharp.a.015" senseid="cutting"/>
<context>
The eagle grips its prey and tears it apart with a <head>sharp</head>, hooked beak.
</context>
</instance>
<instance id="sharp.a.016">
<answer instance="sharp.a.016" senseid="clever"/>
<context>
Doing a puzzle every day is supposed to keep your mind and memory <head>sharp</head>.
</context>
</instance>
<instance id="sharp.a.017">
<answer instance="sharp.a.017" senseid="cutting"/>
<context>
Something <head>sharp</head> had gone through the tyre, and we had no spare.
</context>
</instance>
<instance id="sharp.a.018">
<answer instance="sharp.a.018" senseid="harsh"/>
<context>
She bit back a <head>sharp</head> reply, kept her voice level and went on cutting the bread.
</context>
</instance>
<instance id="sharp.a.019">
<answer instance="sharp.a.019" senseid="sudden"/>
<context>
Investors were caught out by a <head>sharp</head> drop in the dollar and in share prices.
</context>
</instance>
<instance id="sharp.a.020">
<answer instance="sharp.a.020" senseid="cutting"/>
<context>
The broken glass had razor <head>sharp</head> edges, so we were careful not to cut ourselves.
</context>
</instance>
<instance id="sharp.a.021">
<answer instance="sharp.a.021" senseid="cutting"/>
<context>
Use a <head>sharp</head> knife to cut the tomatoes into thin, even slices.
</context>
</instance>
<instance id="sharp.a.022">
<answer instance="sharp.a.022" senseid="cutting"/>
<context>
A blade of this grass has an edge <head>sharp</head> enough to cut your finger.
</context>
</instance>
<instance id="sharp.a.023">
<answer instance="sharp.a.023" senseid="cutting"/>
<context>
Be careful with that empty tin, because the edges are very <head>sharp</head>.
</context>
</instance>
<instance id="sharp.a.024">
<answer instance="sharp.a.024" senseid="clever"/>
<context>
The students had <head>sharp</head>, curious minds and asked questions that I could not answer.
</context>
</instance>
<instance id="sharp.a.025">
<answer instance="sharp.a.025" senseid="clever"/>
<context>
Chess players need plenty of sleep to keep their minds <head>sharp</head> through a long tournament.
</context>
</instance>
<instance id="sharp.a.026">
<answer instance="sharp.a.026" senseid="harsh"/>
<context>
The rise in fares drew <head>sharp</head> criticism from angry passengers, who demanded an apology.
</context>
</instance>
<instance id="sharp.a.027">
<answer instance="sharp.a.027" senseid="cutting"/>
<context>
A <head>sharp</head> blade is safer than a blunt one, since it is less likely to slip.
</context>
</instance>
<instance id="sharp.a.028">
<answer instance="sharp.a.028" senseid="clever"/>
<context>
Her students remember a <head>sharp</head> mind, a remarkable memory and a gift for making hard ideas simple.
</context>
</instance>
<instance id="sharp.a.029">
<answer instance="sharp.a.029" senseid="harsh"/>
<context>
The report reserves its <head>sharpest</head> criticism for the managers who ignored the warnings.
</context>
</instance>
<instance id="sharp.a.030">
<answer instance="sharp.a.030" senseid="harsh"/>
<context>
The ambassador's reply was <head>sharp</head> in tone and ended by demanding an immediate apology.
</context>
</instance>
<instance id="sharp.a.031">
<answer instance="sharp.a.031" senseid="cutting"/>
<context>
Dispose of needles and other <head>sharp</head> items in the yellow bin provided.
</context>
</instance>
<instance id="sharp.a.032">
<answer instance="sharp.a.032" senseid="cutting"/>
<context>
Despite the increase in price, this is still the <head>sharpest</head> saw that we have tested.
</context>
</instance>
<instance id="sharp.a.033">
<answer instance="sharp.a.033" senseid="harsh"/>
<context>
My aunt had a kind heart but a <head>sharp</head> tongue, and her angry words could sting for days.
</context>
</instance>
<instance id="sharp.a.034">
<answer instance="sharp.a.034" senseid="harsh"/>
<context>
There was a <head>sharp</head> edge to her voice when she asked where he had been.
</context>
</instance>
<instance id="sharp.a.035">
<answer instance="sharp.a.035" senseid="clever"/>
<context>
I'm not at my <head>sharpest</head> before the first coffee of the morning.
</context>
</instance>
<instance id="sharp.a.036">
<answer instance="sharp.a.036" senseid="sudden"/>
<context>
Steel exports went into <head>sharp</head> decline and have never returned to their former level.
</context>
</instance>
<instance id="sharp.a.037">
<answer instance="sharp.a.037" senseid="sudden"/>
<context>
The survey shows a <head>sharp</head> decline in the number of farmland birds.
</context>
</instance>
<instance id="sharp.a.038">
<answer instance="sharp.a.038" senseid="sudden"/>
<context>
After a <head>sharp</head> drop in house prices last year, many builders went out of business.
</context>
</instance>
<instance id="sharp.a.039">
<answer instance="sharp.a.039" senseid="clever"/>
<context>
He has a <head>sharp</head> eye for detail and spotted the mistake at once.
</context>
</instance>
<instance id="sharp.a.040">
<answer instance="sharp.a.040" senseid="sudden"/>
<context>
There was a <head>sharp</head> increase in my electricity bill last month and I have no idea why.
</context>
</instance>
<instance id="sharp.a.041">
<answer instance="sharp.a.041" senseid="sudden"/>
<context>
Hospitals saw a <head>sharp</head> rise in flu cases during the first week of January.
</context>
</instance>
<instance id="sharp.a.042">
<answer instance="sharp.a.042" senseid="cutting"/>
<context>
Passengers may not carry scissors or other <head>sharp</head> objects in their hand luggage.
</context>
</instance>
<instance id="sharp.a.043">
<answer instance="sharp.a.043" senseid="clever"/>
<context>
The young detective was <head>sharp</head> enough to notice that the kettle was still warm.
</context>
</instance>
<instance id="sharp.a.044">
<answer instance="sharp.a.044" senseid="sudden"/>
<context>
The latest poll points to a <head>sharp</head> loss of support for the prime minister.
</context>
</instance>
<instance id="sharp.a.045">
<answer instance="sharp.a.045" senseid="cutting"/>
<context>
You will need a ruler, a <head>sharp</head> pencil and a sheet of squared paper.
</context>
</instance>
<instance id="sharp.a.046">
<answer instance="sharp.a.046" senseid="cutting"/>
<context>
File down any <head>sharp</head> edges on the metal before somebody cuts a hand on them.
</context>
</instance>
<instance id="sharp.a.047">
<answer instance="sharp.a.047" senseid="cutting"/>
<context>
The wound appears to have been made by a knife or some other <head>sharp</head> object.
</context>
</instance>
<instance id="sharp.a.048">
<answer instance="sharp.a.048" senseid="cutting"/>
<context>
Careful with those scissors, because the points are <head>sharp</head> and you'll have someone's eye out.
</context>
</instance>
<instance id="sharp.a.049">
<answer instance="sharp.a.049" senseid="cutting"/>
<context>
The kitten's claws were as <head>sharp</head> as needles, and my hands were soon covered in scratches.
</context>
</instance>
<instance id="sharp.a.050">
<answer instance="sharp.a.050" senseid="cutting"/>
<context>
These old scissors aren't <head>sharp</head> enough to cut butter, let alone cloth.
</context>
</instance>
<instance id="sharp.a.051">
<answer instance="sharp.a.051" senseid="cutting"/>
<context>
He cut his foot on a <head>sharp</head> stone while wading out to the boat.
</context>
</instance>
<instance id="sharp.a.052">
<answer instance="sharp.a.052" senseid="clever"/>
<context>
The new trainee is <head>sharp</head> and intelligent, and she never makes the same mistake twice.
</context>
</instance>
<instance id="sharp.a.053">
<answer instance="sharp.a.053" senseid="sudden"/>
<context>
Forecasters expect a <head>sharp</head> drop in temperature tonight, with frost in most areas.
</context>
</instance>
<instance id="sharp.a.054">
<answer instance="sharp.a.054" senseid="sudden"/>
<context>
A <head>sharp</head> fall in sales forced the company to close two of its factories.
</context>
</instance>
<instance id="sharp.a.055">
<answer instance="sharp.a.055" senseid="harsh"/>
<context>
The judge had <head>sharp</head> words for the lawyer, whose remarks she called a waste of the court's time.
</context>
</instance>
<instance id="sharp.a.056">
<answer instance="sharp.a.056" senseid="cutting"/>
<context>
She made a hole in the leather with a <head>sharp</head> nail and threaded the cord through.
</context>
</instance>
<instance id="sharp.a.057">
<answer instance="sharp.a.057" senseid="clever"/>
<context>
At ninety-four she is frail, but her mind is as <head>sharp</head> as ever.
</context>
</instance>
<instance id="sharp.a.058">
<answer instance="sharp.a.058" senseid="sudden"/>
<context>
Unemployment rose everywhere last winter, but the increase was <head>sharpest</head> in the north.
</context>
</instance>
<instance id="sharp.a.059">
<answer instance="sharp.a.059" senseid="sudden"/>
<context>
The graph shows slow growth until 1950, followed by a <head>sharp</head> climb.
</context>
</instance>
<instance id="sharp.a.060">
<answer instance="sharp.a.060" senseid="sudden"/>
<context>
Economists warn that the fall in growth could be <head>sharper</head> than the government expects.
</context>
</instance>
<instance id="sharp.a.061">
<answer instance="sharp.a.061" senseid="sudden"/>
<context>
Any <head>sharp</head> rise in interest rates would leave thousands of families unable to pay.
</context>
</instance>
<instance id="sharp.a.062">
<answer instance="sharp.a.062" senseid="cutting"/>
<context>
Toys for small children must have no <head>sharp</head> edges or loose parts.
</context>
</instance>
<instance id="sharp.a.063">
<answer instance="sharp.a.063" senseid="cutting"/>
<context>
He dropped onto the <head>sharp</head> rocks below and was lucky to escape with a few cuts and scratches.
</context>
</instance>
<instance id="sharp.a.064">
<answer instance="sharp.a.064" senseid="cutting"/>
<context>
The chef keeps his <head>sharpest</head> knives in a locked drawer and lets nobody borrow them.
</context>
</instance>
<instance id="sharp.a.065">
<answer instance="sharp.a.065" senseid="clever"/>
<context>
Don't let the sleepy manner fool you; his brain is as <head>sharp</head> as ever and he notices everything.
</context>
</instance>
</lexelt>
</corpus>
