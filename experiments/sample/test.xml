<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en">
<lexelt item="bank.n">
<instance id="bank.n.066">
<context>
I need to stop at the <head>bank</head> on the way home and pay in this cheque from my aunt.
</context>
</instance>
<instance id="bank.n.067">
<context>
Deep inside the mountain, the seed <head>bank</head> preserves thousands of varieties of wheat and rice.
</context>
</instance>
<instance id="bank.n.068">
<context>
Several of the largest <head>banks</head> reported record profits, although lending to small businesses fell again.
</context>
</instance>
<instance id="bank.n.069">
<context>
The fingerprints were checked against a central data <head>bank</head>, but no match was stored there.
</context>
</instance>
<instance id="bank.n.070">
<context>
Analysts doubt that the merger of the two regional <head>banks</head> will bring the promised savings.
</context>
</instance>
<instance id="bank.n.071">
<context>
Markets had expected the central <head>bank</head> to wait until spring before acting on inflation.
</context>
</instance>
<instance id="bank.n.072">
<context>
The court ordered the <head>bank</head> to repay customers who had been sold insurance they did not need.
</context>
</instance>
<instance id="bank.n.073">
<context>
A spokeswoman for the <head>bank</head> apologised and said that no customer would be left out of pocket.
</context>
</instance>
<instance id="bank.n.074">
<context>
She walked out of the court to face a <head>bank</head> of cameras and microphones.
</context>
</instance>
<instance id="bank.n.075">
<context>
The central <head>bank</head> raised interest rates for the third time this year, warning that prices were still climbing too fast.
</context>
</instance>
<instance id="bank.n.076">
<context>
Erosion is fastest on the outer <head>bank</head> of a bend, where the water flows most quickly.
</context>
</instance>
<instance id="bank.n.077">
<context>
Follow the path along the north <head>bank</head> of the stream until you reach a wooden bridge.
</context>
</instance>
<instance id="bank.n.078">
<context>
She opened her first <head>bank</head> account at fourteen with the money she had earned walking the neighbours' dogs.
</context>
</instance>
<instance id="bank.n.079">
<context>
Property prices on the south <head>bank</head> of the river have doubled since the docks closed.
</context>
</instance>
<instance id="bank.n.080">
<context>
Honestly, I was on hold to the <head>bank</head> for forty minutes and then they cut me off.
</context>
</instance>
<instance id="bank.n.081">
<context>
They borrowed from the <head>bank</head> to buy a second fishing boat and paid off the loan in six years.
</context>
</instance>
<instance id="bank.n.082">
<context>
The council has no money to repair the <head>bank</head> where the current has eaten under the towpath.
</context>
</instance>
<instance id="bank.n.083">
<context>
Residents were told to leave their homes in case the stream overflowed its <head>banks</head> during the night.
</context>
</instance>
<instance id="bank.n.084">
<context>
The army camped on the north <head>bank</head> and waited for the ice to thicken.
</context>
</instance>
<instance id="bank.n.085">
<context>
Mist hung so thickly over the lake that we could not see the <head>bank</head> from the boat.
</context>
</instance>
<instance id="bank.n.086">
<context>
Grandfather never trusted <head>banks</head> and kept his savings in a biscuit tin under the stairs.
</context>
</instance>
<instance id="bank.n.087">
<context>
Wages are paid monthly by <head>bank</head> transfer, so bring your account number on the first day.
</context>
</instance>
<instance id="bank.n.088">
<context>
He spent eleven miserable years at an investment <head>bank</head> before retraining as a carpenter.
</context>
</instance>
<instance id="bank.n.089">
<context>
Tissue samples are frozen and stored in a national <head>bank</head> for use in future research.
</context>
</instance>
<instance id="bank.n.090">
<context>
The <head>bank</head> manager looked at our business plan, sighed, and asked who had done the sums.
</context>
</instance>
</lexelt>
<lexelt item="cell.n">
<instance id="cell.n.066">
<context>
The human body replaces millions of <head>cells</head> every second without our noticing anything.
</context>
</instance>
<instance id="cell.n.067">
<context>
Label the nucleus and the membrane on your diagram of an animal <head>cell</head>.
</context>
</instance>
<instance id="cell.n.068">
<context>
I have coloured the <head>cells</head> in the last column red wherever an invoice is overdue.
</context>
</instance>
<instance id="cell.n.069">
<context>
The old jail is now a hotel, where guests pay handsomely to sleep in the <head>cells</head>.
</context>
</instance>
<instance id="cell.n.070">
<context>
Red blood <head>cells</head> carry oxygen from the lungs to every tissue in the body.
</context>
</instance>
<instance id="cell.n.071">
<context>
Alcohol is broken down by enzymes in the <head>cells</head> of the liver at a fairly steady rate.
</context>
</instance>
<instance id="cell.n.072">
<context>
Disease spread quickly among the prisoners locked in the damp, overcrowded <head>cells</head> beneath the courthouse.
</context>
</instance>
<instance id="cell.n.073">
<context>
Take him down to the <head>cells</head>, said the judge, and bring up the next case.
</context>
</instance>
<instance id="cell.n.074">
<context>
Prison officers searched every <head>cell</head> on the wing and seized drugs, phones and a homemade knife.
</context>
</instance>
<instance id="cell.n.075">
<context>
Connect the <head>cells</head> in series to make a battery, then measure how many volts it produces.
</context>
</instance>
<instance id="cell.n.076">
<context>
Those arrested at the march were locked in police <head>cells</head> all night without food or water.
</context>
</instance>
<instance id="cell.n.077">
<context>
Every total in the spreadsheet was wrong because of a stray minus sign in one <head>cell</head>.
</context>
</instance>
<instance id="cell.n.078">
<context>
Dust settling on the rover's solar <head>cells</head> slowly starved it of energy.
</context>
</instance>
<instance id="cell.n.079">
<context>
My watch is powered by a tiny solar <head>cell</head>, so it never needs a new battery.
</context>
</instance>
<instance id="cell.n.080">
<context>
Water passes through the <head>cell</head> membrane by osmosis until the concentration on both sides is equal.
</context>
</instance>
<instance id="cell.n.081">
<context>
Before a <head>cell</head> divides, it must make a complete copy of its DNA.
</context>
</instance>
<instance id="cell.n.082">
<context>
The body's fat <head>cells</head> shrink when you lose weight, but their number hardly changes.
</context>
</instance>
<instance id="cell.n.083">
<context>
Pupils generated electricity with a simple <head>cell</head> made from a lemon, a copper coin and a zinc nail.
</context>
</instance>
<instance id="cell.n.084">
<context>
Divide the count in each <head>cell</head> by the row total to get a percentage.
</context>
</instance>
<instance id="cell.n.085">
<context>
Penicillin works by stopping bacteria from building their <head>cell</head> walls, so that they burst.
</context>
</instance>
<instance id="cell.n.086">
<context>
To copy the formula down, drag the corner of the <head>cell</head> to the last row.
</context>
</instance>
<instance id="cell.n.087">
<context>
I shared a <head>cell</head> with a forger for two years, and he taught me to play chess.
</context>
</instance>
<instance id="cell.n.088">
<context>
A single dead <head>cell</head> was enough to stop the torch from working.
</context>
</instance>
<instance id="cell.n.089">
<context>
Click on the empty <head>cell</head> at the foot of the column and type a formula for the total.
</context>
</instance>
<instance id="cell.n.090">
<context>
Somebody merged the <head>cells</head> in the top row, and now the spreadsheet will not sort.
</context>
</instance>
</lexelt>
<lexelt item="run.v">
<instance id="run.v.066">
<context>
Too many apps <head>running</head> in the background will drain your phone's battery.
</context>
</instance>
<instance id="run.v.067">
<context>
The company's servers were still <head>running</head> software that had not been updated in years.
</context>
</instance>
<instance id="run.v.068">
<context>
Tears <head>ran</head> down her cheeks as she read the letter a second time.
</context>
</instance>
<instance id="run.v.069">
<context>
Nominally the bishop was in charge, but everyone knew that his secretary <head>ran</head> the place.
</context>
</instance>
<instance id="run.v.070">
<context>
Always <head>run</head> the software tests on your own machine before you send your code for review.
</context>
</instance>
<instance id="run.v.071">
<context>
The program <head>runs</head> on any computer with at least four gigabytes of memory.
</context>
</instance>
<instance id="run.v.072">
<context>
I have never <head>run</head> so fast in my life as when that bull looked up.
</context>
</instance>
<instance id="run.v.073">
<context>
Children, don't <head>run</head> on the stairs, or one of you will slip and break a leg.
</context>
</instance>
<instance id="run.v.074">
<context>
Participants <head>ran</head> on a treadmill for twenty minutes while a computer recorded their heart rate.
</context>
</instance>
<instance id="run.v.075">
<context>
I used to <head>run</head> a small business myself, so I know what it is to worry about paying staff.
</context>
</instance>
<instance id="run.v.076">
<context>
Sweat was <head>running</head> down his back long before the end of the race.
</context>
</instance>
<instance id="run.v.077">
<context>
I <head>ran</head> back up the hill to look for her, but she had gone.
</context>
</instance>
<instance id="run.v.078">
<context>
The children came <head>running</head> across the field as soon as they heard the bell.
</context>
</instance>
<instance id="run.v.079">
<context>
It takes patience to <head>run</head> a shop in a town where everybody wants credit.
</context>
</instance>
<instance id="run.v.080">
<context>
The river <head>runs</head> through a narrow valley before it reaches the sea.
</context>
</instance>
<instance id="run.v.081">
<context>
People screamed and <head>ran</head> into the street as the walls began to shake.
</context>
</instance>
<instance id="run.v.082">
<context>
With fresh oil and new plugs, the engine <head>ran</head> as smoothly as a sewing machine.
</context>
</instance>
<instance id="run.v.083">
<context>
Her daughter <head>ran</head> into the room and flung both arms around her neck.
</context>
</instance>
<instance id="run.v.084">
<context>
He was <head>running</head> along the platform, waving his ticket, when the train pulled out.
</context>
</instance>
<instance id="run.v.085">
<context>
My parents <head>ran</head> a small hotel by the sea for nearly thirty years.
</context>
</instance>
<instance id="run.v.086">
<context>
He <head>ran</head> all the way home from school to tell his mother the news.
</context>
</instance>
<instance id="run.v.087">
<context>
She <head>ran</head> the software team for six years before the board made her chief executive.
</context>
</instance>
<instance id="run.v.088">
<context>
It costs the council two million a year to <head>run</head> its libraries and museums.
</context>
</instance>
<instance id="run.v.089">
<context>
Doctors complain that hospitals are being <head>run</head> by accountants rather than by anyone who treats patients.
</context>
</instance>
<instance id="run.v.090">
<context>
The school is well <head>run</head>, the inspectors wrote, and its pupils feel safe.
</context>
</instance>
</lexelt>
<lexelt item="sharp.a">
<instance id="sharp.a.066">
<context>
The latest figures show a <head>sharp</head> decline in the number of people who smoke.
</context>
</instance>
<instance id="sharp.a.067">
<context>
Standing up too quickly can cause a <head>sharp</head> fall in blood pressure.
</context>
</instance>
<instance id="sharp.a.068">
<context>
There has been a <head>sharp</head> rise in the price of food since the summer.
</context>
</instance>
<instance id="sharp.a.069">
<context>
It took a <head>sharp</head> young analyst to see that the rise in profits was an illusion.
</context>
</instance>
<instance id="sharp.a.070">
<context>
Note the <head>sharp</head> increase in pressure as the liquid approaches its boiling point.
</context>
</instance>
<instance id="sharp.a.071">
<context>
He could be <head>sharp</head> with people who came late, and his remarks often drew complaints.
</context>
</instance>
<instance id="sharp.a.072">
<context>
The editor had some <head>sharp</head> words for anyone who missed a deadline.
</context>
</instance>
<instance id="sharp.a.073">
<context>
His voice was <head>sharper</head> than he had intended, and at his angry tone the child began to cry.
</context>
</instance>
<instance id="sharp.a.074">
<context>
The plan drew <head>sharp</head> criticism from teachers, parents and several former ministers.
</context>
</instance>
<instance id="sharp.a.075">
<context>
Score the skin of the pork with a very <head>sharp</head> knife and rub in plenty of salt.
</context>
</instance>
<instance id="sharp.a.076">
<context>
She ran her thumb along the blade to see how <head>sharp</head> it was.
</context>
</instance>
<instance id="sharp.a.077">
<context>
Flint can be chipped to give a cutting edge <head>sharper</head> than a steel blade.
</context>
</instance>
<instance id="sharp.a.078">
<context>
Sharks have several rows of <head>sharp</head> teeth, which are replaced throughout their lives.
</context>
</instance>
<instance id="sharp.a.079">
<context>
Keep the blade <head>sharp</head> and it will cut through the wood with hardly any effort.
</context>
</instance>
<instance id="sharp.a.080">
<context>
A barber needs a steady hand, hot towels and a <head>sharp</head> razor.
</context>
</instance>
<instance id="sharp.a.081">
<context>
One <head>sharp</head> word from their mother, spoken without raising her voice, was enough to silence both boys.
</context>
</instance>
<instance id="sharp.a.082">
<context>
Her essays show a <head>sharp</head> intelligence and an eye for the details that others never notice.
</context>
</instance>
<instance id="sharp.a.083">
<context>
His memory remained <head>sharp</head> to the end, and he could name every child he had taught.
</context>
</instance>
<instance id="sharp.a.084">
<context>
We noticed a <head>sharp</head> drop in visitors as soon as the car park started charging.
</context>
</instance>
<instance id="sharp.a.085">
<context>
His widow had little schooling but a razor <head>sharp</head> mind for business.
</context>
</instance>
<instance id="sharp.a.086">
<context>
Tenants face <head>sharp</head> increases in rent this year as house prices continue to rise.
</context>
</instance>
<instance id="sharp.a.087">
<context>
Prune just above a bud, making a clean cut with <head>sharp</head> shears.
</context>
</instance>
<instance id="sharp.a.088">
<context>
A <head>sharp</head> voice from behind the counter told us not to touch anything.
</context>
</instance>
<instance id="sharp.a.089">
<context>
Police in the city have reported a <head>sharp</head> increase in knife crime among teenagers.
</context>
</instance>
<instance id="sharp.a.090">
<context>
The blade of his sword was spotted with rust, but the point was still <head>sharp</head>.
</context>
</instance>
</lexelt>
</corpus>
