<piston_engine name="piston"><displacement unit="IN3">300</displacement><maxhp>150</maxhp><maxrpm>2700</maxrpm></piston_engine>
